"""Running the application with uvicorn."""

import asyncio
import json
import socket
from collections.abc import Callable
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.h11_impl import H11Protocol

from corefsieve.errors import SettingError

HEADER_SECONDS = 10
_SHUTDOWN_SECONDS = 10


class _Impatient(H11Protocol):
    """Closes a connection that is slow to bring its next request. uvicorn would wait for ever."""

    _header_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_headers()

    def on_response_complete(self) -> None:
        self._await_headers()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_headers(self) -> None:
        self._stop_waiting()
        self._header_timer = self.loop.call_later(HEADER_SECONDS, self._give_up)

    def _stop_waiting(self) -> None:
        if self._header_timer:
            self._header_timer.cancel()

    def _give_up(self) -> None:
        if self.transport.is_closing() or (self.cycle and not self.cycle.response_complete):
            return
        unparsed, _ = self.conn.trailing_data
        if unparsed:
            cause = f"the headers did not arrive within {HEADER_SECONDS} seconds"
            body = json.dumps({"detail": cause}).encode()
            self.transport.write(
                b"HTTP/1.1 408 Request Timeout\r\nContent-Type: application/json\r\n"
                b"Connection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
            )
        self.transport.close()


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        raise SettingError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
    # Connections inherit this. Without it, each short answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(app: FastAPI, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until interrupted. `ready` is called once the workers have loaded their models."""
    config = uvicorn.Config(
        app,
        http=_Impatient,
        lifespan="off",
        log_level="warning",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )

    async def run() -> None:
        # Entered here, since uvicorn would turn a missing model into a traceback.
        async with app.router.lifespan_context(app):
            ready()
            await uvicorn.Server(config).serve([listener])

    asyncio.run(run())
