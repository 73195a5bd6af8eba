"""The application: routes behind the guard, with workers for as long as it runs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline

from corefsieve import __version__
from corefsieve.corpus.workers import Workers
from corefsieve.errors import SettingError
from corefsieve.files import json_line
from corefsieve.integrations.service.backend import warm
from corefsieve.integrations.service.guard import Guard
from corefsieve.integrations.service.routes import router
from corefsieve.resolver import Resolver
from corefsieve.web.playground import playground_page


def create_app(
    resolver: Resolver | None = None,
    *,
    workers: int = 1,
    queue: int = 32,
    max_body: int = 4 * 2**20,
    token: str | None = None,
) -> FastAPI:
    """Make the service. `queue` requests may wait beside those that the workers are on."""
    if workers < 1 or queue < 0 or max_body < 1:
        raise SettingError("workers and max_body must be positive, and queue not negative")
    if token is not None and (not token or token != token.strip()):
        raise SettingError("the token is empty, or starts or ends with white space")
    chosen = resolver or Resolver()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            await asyncio.to_thread(warm, app.state.workers)
            yield
        finally:
            app.state.workers.close()
            app.state.workers = Workers(chosen, workers)  # should the application run again

    app = FastAPIOffline(
        title="corefsieve",
        summary="Rule-based coreference resolution for English",
        version=__version__,
        lifespan=lifespan,
        redoc_url=None,
    )
    # They start on first use, since a mounted application has no lifespan.
    app.state.workers = Workers(chosen, workers)
    app.state.playground = cache(lambda: playground_page(chosen))
    app.add_middleware(Guard, token=token, places=workers + queue, max_body=max_body)
    app.add_exception_handler(RequestValidationError, _invalid)
    app.include_router(router)
    return app


async def _invalid(request: Request, error: Exception) -> Response:
    """Name the first fault. FastAPI's own answer would repeat the whole body."""
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    if fault["type"] == "json_invalid":
        cause = f"broken JSON: {fault['ctx']['error']}, at character {fault['loc'][-1]}"
    elif len(fault["loc"]) == 1:
        cause = 'send a JSON object such as {"text": "..."}, as Content-Type: application/json'
    else:
        cause = f"{str(fault['loc'][1])[:100]}: {fault['msg']}"
    return Response(json_line({"detail": cause}), 422, media_type="application/json")
