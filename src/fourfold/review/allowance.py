"""One limit, shared out among many searches."""

import time
from collections.abc import Callable

from fourfold.engine.limit import Limit

Clock = Callable[[], float]


class Allowance:
    """Shares are fractions of the whole limit's seconds and nodes. Its plies hold for each."""

    def __init__(self, limit: Limit, clock: Clock = time.monotonic) -> None:
        self.nodes = 0
        self.is_bounded = bool(limit.seconds or limit.nodes)
        self._limit, self._clock, self._started = limit, clock, clock()

    @property
    def used(self) -> float:
        seconds, nodes = self._limit.seconds, self._limit.nodes
        by_time = (self._clock() - self._started) / seconds if seconds else 0.0
        return max(by_time, self.nodes / nodes if nodes else 0.0)

    def part(self, share: float) -> Limit:
        seconds, nodes = self._limit.seconds, self._limit.nodes
        return Limit(
            seconds and seconds * share, nodes and max(1, int(nodes * share)), self._limit.plies
        )
