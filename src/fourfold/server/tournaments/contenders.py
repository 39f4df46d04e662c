"""What pairing is told, and what it answers. A worker process imports this, so it stays light."""

from typing import NamedTuple

BYE = -1
COMPUTER = -2

Pair = tuple[int, int]


class Contender(NamedTuple):
    number: int
    half_points: int = 0
    met: frozenset[int] = frozenset()
    balance: int = 0  # games in which they moved first, less those in which they didn't
    last_first: bool | None = None  # in the first game of their latest pairing
    byes: int = 0  # a Swiss pairing with the computer counts as one
    withdrawn: bool = False


class Draw(NamedTuple):
    """A round. The first of each pair moves first in its first game; a bye is (number, BYE)."""

    pairs: list[Pair]
    reserve: tuple[tuple[Pair, ...], ...] = ()


def circle(members: list[int]) -> list[list[Pair]]:
    """Berger's table: rounds in which all meet once, and who moves first evens out."""
    seats = [*members, BYE] if len(members) % 2 else members
    last = len(seats) - 1
    rounds = []
    for turn in range(last):
        places = [(i, (turn - i) % last) for i in range(last)]
        pairs = [(i, last if i == j else j) for i, j in places if i <= j]
        rounds.append([_in_order(seats, i, j) for i, j in pairs])
    return rounds


def _in_order(seats: list[int], i: int, j: int) -> Pair:
    last = len(seats) - 1
    lower_first = seats[j] == BYE or (2 * i < last if j == last else (i + j) % 2 == 1)
    return (seats[i], seats[j]) if lower_first else (seats[j], seats[i])


def by_turns(one: Contender, other: Contender) -> Pair:
    """The two, beginning with whoever has moved first less often, or else less lately."""
    lately = {False: 0, None: 1, True: 2}
    first, second = sorted((one, other), key=lambda c: (c.balance, lately[c.last_first]))
    return first.number, second.number
