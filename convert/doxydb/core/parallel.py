"""Run work ahead of its consumer, in order and in bounded memory."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from itertools import islice
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_BATCH = 32
_BATCHES_AHEAD = 64  # enough that one slow batch leaves no worker idle


def map_ahead(
    pool: Executor, function: Callable[[_In], _Out], items: Iterable[_In], ahead: int
) -> Iterator[_Out]:
    """Like `pool.map`, which however takes in all of its input at once."""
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
    if processes <= 1:
        yield from map(function, items)
        return
    from concurrent.futures import ProcessPoolExecutor

    remaining = iter(items)
    batches = iter(lambda: list(islice(remaining, _BATCH)), [])
    with ProcessPoolExecutor(processes, initializer=_follow_parent) as pool:
        for results in map_ahead(pool, partial(_map_batch, function), batches, _BATCHES_AHEAD):
            yield from results


def _map_batch(function: Callable[[_In], _Out], batch: list[_In]) -> list[_Out]:
    return [function(item) for item in batch]


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
