"""Running the application with uvicorn."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from corefsieve.errors import SettingError

_SHUTDOWN_SECONDS = 10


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
        app, lifespan="off", log_level="warning", timeout_graceful_shutdown=_SHUTDOWN_SECONDS
    )

    async def run() -> None:
        # Entered here, since uvicorn would turn a missing model into a traceback.
        async with app.router.lifespan_context(app):
            ready()
            await uvicorn.Server(config).serve([listener])

    asyncio.run(run())
