"""Where tasks run: in this process, in a pool of processes, or on a Dask cluster."""

import contextlib
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import lru_cache, partial
from time import monotonic
from typing import Any, TypeVar

from fourfold.lab.child import Child, ChildDiedError
from fourfold.rules.errors import FourfoldError, quoted

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 256
CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 10
_TASKS_AHEAD = 8  # a worker: enough that one slow task idles nobody, and few enough to hold


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def in_pool(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Generator[Result, None, None]:
    """The results in the order of the tasks. Closing the generator kills the workers."""
    if workers <= 1:
        yield from map(work, tasks)
        return
    pool = _Pool(workers)
    try:
        yield from _in_order(partial(pool.submit, work), tasks, lambda: workers)
    finally:
        pool.close()


def on_cluster(
    work: Callable[[Task], Result], tasks: Iterable[Task], address: str
) -> Generator[Result, None, None]:
    """The same on Dask, which runs again whatever a lost worker held."""
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FourfoldError(
            f"cannot reach a Dask scheduler at {quoted(address)}: {error}"
        ) from None
    with client:
        submit = partial(client.submit, work, pure=False)

        @lru_cache(1)  # asking takes as long as a short task, and workers come and go slowly
        def threads(period: float) -> int:
            return sum(client.nthreads().values()) or 1

        try:
            yield from _in_order(submit, tasks, lambda: threads(monotonic() // _RECOUNT_SECONDS))
        except (KilledWorker, CancelledError, ImportError, OSError, RuntimeError) as error:
            raise FourfoldError(
                f"the cluster failed; its scheduler and workers must stay up, and have this "
                f"Fourfold installed. {type(error).__name__}: {error}"
            ) from error


def _in_order(
    submit: Callable[[Task], Any], tasks: Iterable[Task], workers: Callable[[], int]
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for task in tasks:
        pending.append(submit(task))
        while len(pending) >= _TASKS_AHEAD * workers():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class _Pool:
    """A thread waits on each process. One that dies is replaced, and its task tried once more."""

    def __init__(self, workers: int) -> None:
        self._threads = ThreadPoolExecutor(workers, "fourfold-lab")
        self._children = [Child() for _ in range(workers)]
        self._idle: queue.SimpleQueue[int] = queue.SimpleQueue()
        for place in range(workers):
            self._idle.put(place)
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, work: Callable[[Any], Any], task: object) -> Future[Any]:
        return self._threads.submit(self._run, work, task)

    def _run(self, work: Callable[[Task], Result], task: Task) -> Result:
        place = self._idle.get()
        try:
            with contextlib.suppress(ChildDiedError):
                return self._children[place].call(work, task)
            with self._lock:
                if not self._closed:
                    self._children[place] = Child()
            return self._children[place].call(work, task)
        except ChildDiedError as error:
            raise FourfoldError(f"a worker failed twice on one task: {error}") from None
        finally:
            self._idle.put(place)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed = True
        for child in self._children:
            child.kill()
        self._threads.shutdown()
