"""Who plays whom, among those who wait for one game and clock."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

_NEAR = 150.0  # rating points that are near enough at once
_WIDENING = 50.0  # points more for each second that the longer of two has waited
_NEIGHBOURS = 4  # by rating; more than one, as some have blocked each other


class Seeker(NamedTuple):
    profile: int
    rating: float
    waited: float


def match(seekers: Sequence[Seeker], apart: Collection[frozenset[int]]) -> list[tuple[int, int]]:
    """Pairs of profiles, the closest in rating first. Nobody is in two."""
    ranked = sorted(seekers, key=lambda seeker: seeker.rating)
    candidates = sorted(
        (gap, one.profile, other.profile)
        for place, one in enumerate(ranked)
        for other in ranked[place + 1 : place + 1 + _NEIGHBOURS]
        if (gap := other.rating - one.rating) <= _NEAR + _WIDENING * max(one.waited, other.waited)
        and frozenset((one.profile, other.profile)) not in apart
    )
    pairs: list[tuple[int, int]] = []
    paired: set[int] = set()
    for _, first, second in candidates:
        if paired.isdisjoint((first, second)):
            pairs.append((first, second))
            paired.update((first, second))
    return pairs
