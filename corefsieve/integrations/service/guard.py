"""What a request must pass before any route sees it: its origin, token, place and size."""

import asyncio
import re
from collections.abc import Collection, Mapping
from hmac import compare_digest

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_SECONDS = 30
_REFUSAL_SECONDS = 0.25
RETRY: Mapping[str, str] = {"Retry-After": "1"}
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|\[::1\]")
_LINKED_PAGES = ("/", "/docs")  # which another site may send a reader to


class Guard:
    """Checks each request that could bring work. GET and HEAD bring none, so they always pass."""

    def __init__(self, app: ASGIApp, token: str | None, places: int, max_body: int) -> None:
        self._app, self._token, self._max_body = app, token, max_body
        self._free = places

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        try:
            self._check(Headers(scope=scope))
            await self._find_place()
            # A place is held while the body arrives too, so that places bound the memory in use.
            self._free -= 1
            try:
                if (body := await self._body(receive)) is not None:
                    await self._app({**scope, "admitted": True}, _replaying(body, receive), send)
            finally:
                self._free += 1
        except HTTPException as refusal:
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await answer(scope, receive, send)

    def _check(self, headers: Headers) -> None:
        if self._token is not None:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            right = compare_digest(given.strip().encode("latin-1"), self._token.encode())
            if scheme.lower() != "bearer" or not right:
                cause = "send the service's token as 'Authorization: Bearer TOKEN'"
                raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})
        declared = headers.get("content-length", "")
        if declared.isdecimal():
            self._check_size(int(declared))

    async def _find_place(self) -> None:
        if not self._free:
            # Clients that are refused at once ask again at once, and take the workers' cores.
            await asyncio.sleep(_REFUSAL_SECONDS)
        if not self._free:
            raise HTTPException(503, "the queue is full; try again shortly", RETRY)

    async def _body(self, receive: Receive) -> bytes | None:
        """Read a body up to the limit. None means that the client has gone."""
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    self._check_size(len(body))
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            cause = f"the body did not arrive within {BODY_SECONDS} seconds"
            raise HTTPException(408, cause, {"Connection": "close"}) from None
        return None

    def _check_size(self, size: int) -> None:
        if size > self._max_body:
            raise HTTPException(413, f"the body is over the limit of {self._max_body:,} bytes")


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


class OwnPagesOnly:
    """Answers to this machine's names and to `hosts`, and to no page that another site served."""

    def __init__(self, app: ASGIApp, hosts: Collection[str] = ()) -> None:
        self._app, self._hosts = app, set(map(_name, hosts))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "localhost")  # a browser always sends one
        # Another site could point its own name at this machine.
        if _name(host) not in self._hosts and not _LOOPBACK.fullmatch(_name(host)):
            cause = "this server does not answer to that Host; `serve` takes --allow-host NAME"
            return JSONResponse({"detail": cause}, 400)
        origin = headers.get("origin", host).rpartition("://")[2]
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        # A proxy may change the Host, but leaves the Origin.
        if (origin != host and _name(origin) not in self._hosts) or (
            is_foreign and scope["path"] not in _LINKED_PAGES
        ):
            return JSONResponse({"detail": "only this program's own page may ask"}, 403)
        return None


def _name(address: str) -> str:
    return re.sub(r"^\w+://|(:\d+)?/?$", "", address).lower()
