"""Rate limits, as token buckets that are one number each: the time when they are full again."""

import ipaddress
import math
import time
from collections.abc import Callable
from typing import NamedTuple

from fourfold.server.refusals import RefusedError


class Rate(NamedTuple):
    burst: float
    interval: float  # seconds to regain one token
    excess: str  # what to tell someone who has none

    def spend(self, full_at: float, now: float) -> float:
        """Take a token from a bucket, and return the bucket."""
        full_at = max(full_at, now) + self.interval
        wait = full_at - now - self.burst * self.interval
        if wait > 1e-6:
            reason = f"{self.excess} Try again in {math.ceil(wait)} s."
            raise RefusedError(429, "too-fast", reason, retry_after=wait)
        return full_at


class Throttle:
    """One bucket for each address."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._buckets: dict[str, float] = {}

    def spend(self, address: str) -> None:
        now = self._clock()
        self._buckets[address] = self._rate.spend(self._buckets.get(address, now), now)

    def refund(self, address: str) -> None:
        if address in self._buckets:
            self._buckets[address] -= self._rate.interval

    def forget_full(self) -> None:
        now = self._clock()
        self._buckets = {key: full_at for key, full_at in self._buckets.items() if full_at > now}


def household(host: str) -> str:
    """The address that limits count by. One IPv6 customer has a whole /64 to choose from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
