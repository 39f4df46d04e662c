"""Points, tie-breaks and ranks. They are counted afresh from the games, and never stored."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fourfold.server.tournaments.model import POINTS, Match, Tournament


class Place(NamedTuple):
    rank: int  # equals share one
    entrant: int
    points: float
    tiebreak: float


def sides_of(match: Match) -> Iterator[tuple[int, int, float]]:
    """Each side of a game, with its opponent and the points that it has from it so far."""
    first, second = POINTS[match.result or "neither"]
    yield match.first, match.second, first
    yield match.second, match.first, second


def points_of(tournament: Tournament) -> defaultdict[int, float]:
    points: defaultdict[int, float] = defaultdict(float)
    for match in tournament.matches:
        for side, _, scored in sides_of(match):
            points[side] += scored
    return points


def standings(tournament: Tournament) -> list[Place]:
    """By points, and then by Buchholz in a Swiss and by Sonneborn-Berger in a round robin."""
    points, swiss = points_of(tournament), tournament.terms.system == "swiss"
    tiebreaks: defaultdict[int, float] = defaultdict(float)
    for match in tournament.matches:
        if min(match.sides) >= 0:  # a bye or the computer adds nothing
            for side, opponent, scored in sides_of(match):
                tiebreaks[side] += points[opponent] * (match.leg == 1 if swiss else scored)
    places: list[Place] = []
    for number in sorted(tournament.shown, key=lambda n: (-points[n], -tiebreaks[n])):
        score = points[number], tiebreaks[number]
        shared = places and (places[-1].points, places[-1].tiebreak) == score
        places.append(Place(places[-1].rank if shared else len(places) + 1, number, *score))
    return places
