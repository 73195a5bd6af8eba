"""Worker processes that each hold one resolver or run, and are replaced when they die."""

import gc
import os
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from corefsieve.errors import OUT_OF_MEMORY, CorefsieveError

T = TypeVar("T")
_THREAD_SETTINGS = (
    "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)  # fmt: skip


class WorkerDiedError(CorefsieveError):
    """The process that ran a task was killed or crashed."""


def tune_process() -> None:
    """Set up a process that is corefsieve's own. Call it before NumPy is imported."""
    # The parser's matrices are too small for threads, which only take cores from other workers.
    for name in _THREAD_SETTINGS:
        os.environ.setdefault(name, "1")
    # Tokens and mentions live as long as their document, so frequent collections find nothing.
    gc.set_threshold(50_000, 5, 10)


class Workers:
    """Runs `task(held, *arguments)` in other processes, one task at a time in each.

    Tasks, arguments and values are pickled. A task's exception is raised by its future, and so is
    `WorkerDiedError` if the process dies on the way. Other tasks do not notice a death.
    """

    def __init__(self, held: object, size: int) -> None:
        pickled = pickle.dumps(held)
        self.size = size
        self._all = [_Worker(pickled) for _ in range(size)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)
        self._tickets: WeakKeyDictionary[Future[Any], object] = WeakKeyDictionary()

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        ticket = object()
        future = self._threads.submit(self._run, pickle.dumps((task, arguments)), ticket)
        self._tickets[future] = ticket
        return future

    def interrupt(self, future: Future[Any]) -> None:
        """Kill the process that is on this task, if any. The next task starts a new one."""
        for worker in self._all:
            worker.interrupt(self._tickets[future])

    def wait(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        """Stop at once, dropping the tasks that are left."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.close()
        self._threads.shutdown()

    def _run(self, message: bytes, ticket: object) -> Any:
        worker = self._idle.get()
        try:
            succeeded, value = pickle.loads(worker.ask(message, ticket))
        finally:
            self._idle.put(worker)
        if not succeeded:
            raise value
        return value


class _Worker:
    """The parent's end of one process, which is started when it is needed."""

    def __init__(self, held: bytes) -> None:
        self._held = held
        self._process: Any = None
        self._closed = False
        self._ticket: object = None  # of the task in hand
        self._lock = Lock()

    def ask(self, message: bytes, ticket: object) -> bytes:
        self._ticket = ticket
        try:
            if self._start():
                self._pipe.send_bytes(self._held)
            self._pipe.send_bytes(message)
            return self._pipe.recv_bytes()
        except (EOFError, ConnectionError):
            with self._lock:
                self._stop()
            raise WorkerDiedError("a worker process died; it may have run out of memory") from None
        finally:
            with self._lock:
                self._ticket = None

    def interrupt(self, ticket: object) -> None:
        with self._lock:
            if self._ticket is ticket:
                self._stop()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _start(self) -> bool:
        with self._lock:
            if self._closed:
                raise EOFError
            if self._process and self._process.is_alive():
                return False
            # Not fork: the parent has threads, and a forked child would inherit their locks.
            context = get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs:
                process.start()
            self._process = process
            return True

    def _stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._process = None


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    Thread(target=_exit_with_parent, daemon=True).start()
    tune_process()
    try:
        pickled, held = pipe.recv_bytes(), None
        while message := pipe.recv_bytes():
            try:
                held = held or pickle.loads(pickled)
                task, arguments = pickle.loads(message)
                answer = pickle.dumps((True, task(held, *arguments)))
            except CorefsieveError as error:
                answer = pickle.dumps((False, error))
            except MemoryError:
                answer = pickle.dumps((False, CorefsieveError(OUT_OF_MEMORY)))
            except Exception as error:  # not every exception can be pickled
                answer = pickle.dumps((False, RuntimeError(f"{type(error).__name__}: {error}")))
            pipe.send_bytes(answer)
    except (EOFError, ConnectionError):
        return


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
