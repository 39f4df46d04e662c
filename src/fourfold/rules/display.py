"""What a game shows beside its discs. Screens and paper draw these without knowing the game."""

from dataclasses import dataclass
from typing import Literal

from fourfold.rules.moves import MoveKind
from fourfold.rules.outcome import Player


@dataclass(frozen=True, slots=True)
class Mark:
    """A "barred" mark closes the whole column above its cell."""

    cell: int
    kind: Literal["barred", "playable"]


@dataclass(frozen=True, slots=True)
class Counter:
    """A player's progress toward `goal`."""

    player: Player
    label: str
    value: int
    goal: int


@dataclass(frozen=True, slots=True)
class TrayDisc:
    player: Player
    kind: MoveKind
    used: bool
