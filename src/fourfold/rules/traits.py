"""What a game declares about its rules, so that solvers and pruning may rely on it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

RulesClass = TypeVar("RulesClass", bound=type)


class Trait(Enum):
    """A promise about every position. Proofs rest on these, so each must hold to the letter."""

    # Turns alternate, each move adds one disc, no disc moves, and just a line of them wins.
    ONLY_FILLS = auto()
    # As ONLY_FILLS; a move is a cell, and a playable cell stays playable until it is filled.
    LASTING_CELLS = auto()
    # Whoever makes a line loses, and every move is a drop on a flat grid.
    LINES_LOSE = auto()

    # The game is played exactly as the one named, at any size and from any start.
    PLAIN_DROPS = auto()  # Standard
    OWN_POPS = auto()  # Pop Out
    KEPT_POPS = auto()  # Pop 10
    POWER_DISCS = auto()  # Power Up
    CLEARING_ROWS = auto()  # Rowtris
    OPEN_CUBE = auto()  # Qubic
    EDGE_RUNS = auto()  # Spider


_declared: dict[tuple[type, type], frozenset[Trait]] = {}


def declares(*traits: Trait, on: type) -> Callable[[RulesClass], RulesClass]:
    """Mark a class of rules as having these traits when it is played `on` this class of board.

    A subclass of either may change anything, so it inherits nothing and declares its own.
    """

    def mark(rules: RulesClass) -> RulesClass:
        _declared[rules, on] = frozenset(traits)
        return rules

    return mark


def traits_of(rules: type, board: type) -> frozenset[Trait]:
    return _declared.get((rules, board), frozenset())
