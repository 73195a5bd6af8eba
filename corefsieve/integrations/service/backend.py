"""The service's worker processes, and the way for a route to use them."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from corefsieve.corpus.workers import WorkerDiedError, Workers
from corefsieve.errors import InputError, SettingError
from corefsieve.integrations.service.guard import RETRY
from corefsieve.resolver import Resolver

T = TypeVar("T")


def start_workers(resolver: Resolver, count: int) -> Workers:
    """Start the workers and load their models, so that a missing one stops the service at once."""
    workers = Workers(resolver, count)
    try:
        for warming in [workers.submit(_warm) for _ in range(count)]:
            warming.result()
    except BaseException:
        workers.close()
        raise
    return workers


async def run_task(request: Request, task: Callable[..., T], *arguments: Any) -> T:
    """Run `task(resolver, *arguments)` in a worker, for a POST route.

    The task is a module's function; its arguments and value are pickled. The request has already
    passed the token, the queue and the body limit. An `InputError` or `SettingError` from the task
    becomes status 422. Never hand a task a path or a model's name from the request.
    """
    if not request.scope.get("admitted"):
        raise RuntimeError("only a request that the guard has admitted may use a worker")
    workers: Workers = request.app.state.workers
    try:
        return await asyncio.wrap_future(workers.submit(task, *arguments))
    except (InputError, SettingError) as error:
        raise HTTPException(422, str(error).encode("utf-8", "backslashreplace").decode()) from None
    except WorkerDiedError as error:
        raise HTTPException(503, str(error), RETRY) from None


def _warm(resolver: Resolver) -> None:
    resolver.resolve("Ada Byron lost her keys. She found them later.")
