"""Keeping the web pages that a user visits away from a server on the user's own machine."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|\[::1\]")
_LINKED_PAGES = ("/", "/docs")  # which another site may send a reader to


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
