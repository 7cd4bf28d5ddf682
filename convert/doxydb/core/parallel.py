"""Run work ahead of its consumer, in order and in bounded memory."""

import errno
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from queue import SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

from doxydb.core.errors import DoxydbError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_BATCH = 32
_BATCHES_AHEAD = 64  # enough that one slow batch leaves no worker idle


def map_ahead(
    pool: Executor, function: Callable[[_In], _Out], items: Iterable[_In], ahead: int
) -> Iterator[_Out]:
    """Map as `pool.map` does, which however takes in all of its input at once."""
    running: deque[Future[_Out]] = deque()
    for item in items:
        running.append(pool.submit(function, item))
        if len(running) >= ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def map_in_processes(
    function: Callable[[_In], _Out], items: Iterable[_In], processes: int
) -> Iterator[_Out]:
    """Map in several processes. Raises DoxydbError if one is killed or runs out of memory."""
    if processes <= 1:
        yield from map(function, items)
        return
    idle: SimpleQueue[_Worker[_In, _Out]] = SimpleQueue()

    def run(batch: list[_In]) -> list[_Out]:
        worker = idle.get()
        try:
            return worker.run(batch)
        finally:
            idle.put(worker)

    remaining = iter(items)
    batches = iter(lambda: list(islice(remaining, _BATCH)), [])
    with ThreadPoolExecutor(processes) as threads, ExitStack() as cleanup:
        for _ in range(processes):
            idle.put(worker := _Worker(function))
            cleanup.callback(worker.stop)  # which frees the thread that waits for it
        for results in map_ahead(threads, run, batches, _BATCHES_AHEAD):
            yield from results


class _Worker(Generic[_In, _Out]):
    """A process with a pipe of its own, which closes when it dies.

    The processes of a ProcessPoolExecutor share one, and the pool waits for ever on a reply that a
    killed process left half written.
    """

    def __init__(self, function: Callable[[_In], _Out]) -> None:
        from multiprocessing import Pipe, Process

        self._pipe, far_end = Pipe()
        self._process = Process(target=_work, args=(function, far_end), daemon=True)
        self._joining = threading.Lock()
        with far_end:
            self._process.start()

    def run(self, batch: list[_In]) -> list[_Out]:
        try:
            self._pipe.send(batch)
            reply: list[_Out] | Exception = self._pipe.recv()
        except (EOFError, OSError):
            raise DoxydbError(_cause_of_death(self._exit_code())) from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def stop(self) -> None:
        self._process.kill()
        self._exit_code()

    def _exit_code(self) -> int:
        with self._joining:
            self._process.join()
            return self._process.exitcode or 0


def _work(function: Callable[[_In], _Out], pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_reply(function, pipe.recv()))
    except MemoryError:
        os._exit(errno.ENOMEM)
    except (EOFError, ConnectionError):  # the parent is gone
        os._exit(1)


def _reply(function: Callable[[_In], _Out], batch: list[_In]) -> list[_Out] | Exception:
    try:
        return [function(item) for item in batch]
    except MemoryError:
        raise
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not cross the pipe
        return error


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _cause_of_death(exit_code: int) -> str:
    if exit_code == errno.ENOMEM:
        cause = "ran out of memory"
    elif exit_code < 0:
        cause = f"was killed by signal {-exit_code}, perhaps for lack of memory"
    else:
        cause = f"ended with status {exit_code}"
    return f"a worker process {cause}; try again with more memory"
