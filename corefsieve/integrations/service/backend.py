"""The service's worker processes, and the way for a route to use them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from fastapi import HTTPException, Request

from corefsieve.corpus.workers import Workers
from corefsieve.errors import CorefsieveError, InputError, SettingError
from corefsieve.integrations.service.guard import RETRY
from corefsieve.resolver import Resolver

T = TypeVar("T")
# A new worker takes about this long to load its model, so shorter work is cheaper to finish.
GRACE_SECONDS = 3.0
_CLIENT_GONE = 499  # the status that proxies log; nobody is left to read it


def warm(workers: Workers) -> None:
    """Load the models now, so that a missing one stops the service at once."""
    for warming in [workers.submit(_warm) for _ in range(workers.size)]:
        warming.result()


async def run_task(request: Request, task: Callable[..., T], *arguments: Any) -> T:
    """Run `task(resolver, *arguments)` in a worker, for a POST route.

    The task is a module's function; its arguments and value are pickled. The request has already
    passed the token, the queue and the body limit. An `InputError` or `SettingError` from the task
    becomes status 422. Never hand a task a path or a model's name from the request.
    """
    if not request.scope.get("admitted"):
        raise RuntimeError("only a request that the guard has admitted may use a worker")
    workers: Workers = request.app.state.workers
    future = workers.submit(task, *arguments)
    answer = asyncio.wrap_future(future)
    hang_up = asyncio.ensure_future(request.receive())  # all that can follow the body
    try:
        either: list[asyncio.Future[Any]] = [answer, hang_up]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            await _abandon(workers, future, answer)
            raise HTTPException(_CLIENT_GONE, "the client hung up")
        return answer.result()
    except (InputError, SettingError) as error:
        raise HTTPException(422, _encodable(error)) from None
    except CorefsieveError as error:  # a worker died, or has no model
        raise HTTPException(503, _encodable(error), RETRY) from None
    finally:
        hang_up.cancel()
        answer.cancel()


async def _abandon(workers: Workers, future: Future[T], answer: "asyncio.Future[T]") -> None:
    """Drop a task that still waits, and stop one that runs for long."""
    if future.cancel():
        return
    finished, _ = await asyncio.wait([answer], timeout=GRACE_SECONDS)
    if finished:
        answer.exception()  # or asyncio would log a failure that nobody looked at
    else:
        answer.cancel()
        await asyncio.to_thread(workers.interrupt, future)


def _encodable(error: Exception) -> str:
    return str(error).encode("utf-8", "backslashreplace").decode()


def _warm(resolver: Resolver) -> None:
    resolver.resolve("Ada Byron lost her keys. She found them later.")
