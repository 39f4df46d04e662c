"""A limit as it is being spent: the clock, the node count, the stop flag and progress."""

import math
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from time import monotonic
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.limit import Limit
from fourfold.engine.signals import LIVE_NODES, STOP

__all__ = ["LIVE_NODES", "NO_BOUND", "STOP", "Budget", "Progress", "Stop"]

Result = TypeVar("Result")

NO_BOUND = 1 << 62
_GLANCE_SECONDS = 0.01
_REPORT_SECONDS = 0.1


class Stop(Protocol):
    """A `threading.Event`, a `multiprocessing.Event`, or anything like them."""

    def is_set(self) -> bool: ...


class Progress(NamedTuple):
    nodes: int
    seconds: float
    note: str  # what is known so far, such as "no win within 15 plies"


class Budget:
    """Compiled code sees no clock, no stop and no Ctrl-C: `run` watches those for it.

    A call of a few milliseconds needs no watching, and saves a thread by going without.
    """

    __slots__ = (
        "_deadline",
        "_most_nodes",
        "_progress",
        "_reported",
        "_signals",
        "_started",
        "_whole",
        "nodes",
        "note",
        "plies",
        "stop",
    )

    def __init__(
        self,
        limit: Limit,
        stop: Stop | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> None:
        self.plies = limit.plies
        self.nodes = 0
        self.note = ""
        self._signals: NDArray[np.int64] | None = None
        self._started = self._reported = monotonic()
        self._deadline = self._started + (limit.seconds or math.inf)
        self._most_nodes = min(int(limit.nodes or NO_BOUND), NO_BOUND)
        self.stop, self._progress = stop, progress
        self._whole: Budget | None = None

    @property
    def signals(self) -> NDArray[np.int64]:
        if self._signals is None:
            self._signals = np.zeros(2, np.int64)
        return self._signals

    @property
    def nodes_left(self) -> int:
        return max(0, self._most_nodes - self.nodes)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - monotonic())

    @property
    def stopped(self) -> bool:
        """Whether the caller has asked for the end."""
        return self.stop is not None and self.stop.is_set()

    @property
    def spent(self) -> bool:
        return self.nodes >= self._most_nodes or monotonic() >= self._deadline or self.stopped

    def spend(self, nodes: int) -> None:
        self.nodes += nodes
        if self._signals is not None:
            self._signals[LIVE_NODES] = 0
        if self._whole:
            self._whole.spend(nodes)

    def part(self, share: float, most_nodes: int = NO_BOUND) -> "Budget":
        """A share of what is left. What it spends is spent here too."""
        part = object.__new__(Budget)  # a quick solver's whole call takes only microseconds
        part.plies, part.nodes, part.note, part._signals = self.plies, 0, self.note, None
        part.stop, part._progress, part._whole = self.stop, self._progress, self
        now = monotonic()
        part._deadline = now + (self._deadline - now) * share
        left = NO_BOUND if self._most_nodes == NO_BOUND else int(self.nodes_left * share)
        part._most_nodes = min(left, most_nodes)
        return part

    def within(self, seconds: float) -> "Budget":
        """All that is left, but for so many seconds at most."""
        part = self.part(1)
        part._deadline = min(part._deadline, monotonic() + seconds)
        return part

    def excuse(self, work: Callable[[], object]) -> None:
        """Do something off the clock, such as compiling."""
        started = monotonic()
        work()
        pause = monotonic() - started
        budget = self
        while budget._whole:
            budget._deadline += pause
            budget = budget._whole
        budget._deadline += pause
        budget._started += pause

    def report(self, note: str | None = None) -> None:
        """Tell whoever follows progress, though not more than ten times a second."""
        if note is not None:
            self.note = note
        if self._progress is None:
            return
        whole, now = self, monotonic()
        while whole._whole:
            whole = whole._whole
        if now - whole._reported >= _REPORT_SECONDS:
            whole._reported = now
            nodes = whole.nodes + int(self.signals[LIVE_NODES])
            self._progress(Progress(nodes, now - whole._started, self.note))

    def run(self, *jobs: Callable[[], Result]) -> list[Result]:
        """Run each job in a thread of its own, and return their results when all have ended.

        `signals[STOP]` is set when the budget is spent, when a job fails, and on Ctrl-C, which is
        raised once the jobs have ended. A job may set it too, to end the others.
        """
        self.signals[STOP] = self.spent
        with ThreadPoolExecutor(len(jobs), "fourfold-search") as threads:
            try:
                futures = [threads.submit(job) for job in jobs]
                while wait(futures, _GLANCE_SECONDS, FIRST_EXCEPTION).not_done:
                    if self.spent or any(f.done() and f.exception() for f in futures):
                        break
                    self.report()
            finally:
                self.signals[STOP] = 1
        self.signals[STOP] = 0
        return [future.result() for future in futures]
