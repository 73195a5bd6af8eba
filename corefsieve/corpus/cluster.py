"""The workers of a Dask scheduler, in the place of local processes."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING, Any

from corefsieve.corpus.workers import WorkerDiedError
from corefsieve.errors import CorefsieveError, SettingError, missing_extra

if TYPE_CHECKING:
    from corefsieve.resolver import Resolver

CONNECT_SECONDS = 10
NO_WORKERS_SECONDS = 120
_LOOK_SECONDS = 2
_ONE_AT_A_TIME = Lock()  # a Dask worker may have several threads; a resolver serves one


class Cluster:
    """Has the methods of `Workers`. Each worker process loads the resolver once."""

    def __init__(self, resolver: "Resolver", address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise missing_extra("--scheduler", "cluster") from None
        self._address = address
        self._resolver = pickle.dumps(resolver)
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise SettingError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._look()

    def submit(self, task: Callable[..., Any], *arguments: Any) -> Any:
        # The resolver travels with each task: scattered data would be lost with its worker.
        message = pickle.dumps((task, arguments))
        if self._client.status != "running":
            raise self._lost()
        return self._client.submit(_run, self._resolver, message, pure=False)

    def wait(self, future: Any) -> Any:
        from distributed import CancelledError, KilledWorker

        staffed = monotonic()
        while monotonic() - staffed < NO_WORKERS_SECONDS:
            try:
                if monotonic() - self._looked > _LOOK_SECONDS / 2 and self._look():
                    staffed = monotonic()
                return future.result(timeout=_LOOK_SECONDS)
            except TimeoutError:
                if self._client.status != "running":
                    raise self._lost() from None
            except KilledWorker:
                raise WorkerDiedError("each worker that took it died") from None
            except (CancelledError, OSError):
                raise self._lost() from None
        raise CorefsieveError(
            f"the scheduler at {self._address} has had no worker for {NO_WORKERS_SECONDS} seconds"
        )

    def close(self) -> None:
        self._client.close()

    def _look(self) -> int:
        """Count the workers, which may come and go."""
        workers = len(self._client.nthreads())
        self.size, self._looked = max(workers, 1), monotonic()
        return workers

    def _lost(self) -> CorefsieveError:
        return CorefsieveError(f"lost the scheduler at {self._address}")


@lru_cache(maxsize=1)
def _load(resolver: bytes) -> Any:
    return pickle.loads(resolver)


def _run(resolver: bytes, message: bytes) -> Any:
    task, arguments = pickle.loads(message)
    with _ONE_AT_A_TIME:
        return task(_load(resolver), *arguments)
