"""Rate limits, as token buckets that are one number each: the time when they are full again."""

import ipaddress
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from fourfold.language import joined, t
from fourfold.server.refusals import RefusedError

_TIDY_INTERVAL = 60.0


class Rate(NamedTuple):
    burst: float
    interval: float  # seconds to regain one token
    excess: str  # what to tell someone who has none

    def scaled(self, scale: float) -> "Rate":
        return Rate(self.burst * scale, self.interval / scale, self.excess)

    def spend(self, full_at: float, now: float, tokens: float = 1) -> float:
        """Take tokens from a bucket, and return it. One that has a token may go into debt."""
        full_at = max(full_at, now)
        wait = full_at - now - (self.burst - 1) * self.interval
        if wait > 1e-6:
            reason = joined([self.excess, t("Try again in {seconds} s.", seconds=math.ceil(wait))])
            raise RefusedError("too-fast", reason, retry_after=wait)
        return full_at + tokens * self.interval


class Throttle:
    """One bucket for each address."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._buckets: dict[str, float] = {}
        self._tidied = clock()

    def spend(self, address: str, tokens: float = 1) -> None:
        now = self._clock()
        if now - self._tidied > _TIDY_INTERVAL:
            self._tidied = now
            self._buckets = {key: full for key, full in self._buckets.items() if full > now}
        self._buckets[address] = self._rate.spend(self._buckets.get(address, now), now, tokens)

    def refund(self, address: str) -> None:
        if address in self._buckets:
            self._buckets[address] -= self._rate.interval


def household(host: str) -> str:
    """The address that limits count by. One IPv6 customer has a whole /64 to choose from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
