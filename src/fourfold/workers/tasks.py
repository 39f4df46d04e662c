"""One face for wherever tasks run: in this process, in a pool of processes, or on a cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing, nullcontext
from typing import Any, Protocol, TypeVar

from fourfold.workers.cluster import open_cluster
from fourfold.workers.pool import Pool

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 256
_TASKS_AHEAD = 8  # a worker: enough that one slow task idles nobody, and few enough to hold


class Pending(Protocol):
    """What a standard future and Dask's have in common."""

    def result(self) -> Any: ...

    def add_done_callback(self, callback: Callable[[Any], object], /) -> None: ...


class Workers(Protocol):
    @property
    def size(self) -> int:
        """How many jobs can run at once."""

    def submit(self, job: Callable[..., Any], *arguments: Any) -> Pending: ...


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


def open_workers(count: int, cluster: str | None = None) -> AbstractContextManager[Workers]:
    """The Dask cluster at that address, or else so many processes. One is this process itself."""
    if cluster:
        return open_cluster(cluster)
    return closing(Pool(count)) if count > 1 else nullcontext(_ThisProcess())


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], count: int, cluster: str | None = None
) -> Generator[Result, None, None]:
    """Yields the results in the order of the tasks. Closing the generator ends the workers."""
    with open_workers(count, cluster) as workers:
        ahead = 0 if isinstance(workers, _ThisProcess) else _TASKS_AHEAD
        pending: deque[Pending] = deque()
        for task in tasks:
            pending.append(workers.submit(work, task))
            while pending and len(pending) >= ahead * workers.size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


class _ThisProcess:
    size = 1

    def submit(self, job: Callable[..., Any], *arguments: Any) -> Future[Any]:
        result: Future[Any] = Future()
        result.set_result(job(*arguments))
        return result
