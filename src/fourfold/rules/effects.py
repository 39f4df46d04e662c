"""What a move does to the discs, step by step, so that nobody has to guess it from two boards."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from fourfold.rules.bits import Bits, indexes
from fourfold.rules.outcome import Player


@dataclass(frozen=True, slots=True)
class Disc:
    owner: Player
    kind: str | None = None  # the name of the tray move that played it


@dataclass(frozen=True, slots=True)
class Place:
    cell: int
    disc: Disc


@dataclass(frozen=True, slots=True)
class Shift:
    cell: int
    to: int


@dataclass(frozen=True, slots=True)
class Remove:
    cell: int


Effect = Place | Shift | Remove


def sinking(discs: Bits, feet: Bits) -> list[Effect]:
    """The discs on `feet` leave, and the rest of `discs` fall one row."""
    return list(_sinking(discs, feet))


@lru_cache(maxsize=1024)  # a server asks for those of every legal pop, at every move
def _sinking(discs: Bits, feet: Bits) -> tuple[Effect, ...]:
    return *map(Remove, indexes(feet)), *(Shift(c, c - 1) for c in indexes(discs & ~feet))


def apply_effects(discs: dict[int, Disc], effects: Iterable[Effect]) -> None:
    for effect in effects:
        match effect:
            case Place(cell, disc):
                discs[cell] = disc
            case Shift(cell, to):
                discs[to] = discs.pop(cell)
            case Remove(cell):
                del discs[cell]


def acting_cell(effects: list[Effect]) -> int | None:
    """The cell where a move's disc lands or, if it places none, the one that it empties."""
    placed = [effect for effect in effects if isinstance(effect, Place)]
    return next((effect.cell for effect in [*placed, *effects]), None)


def resting_cell(effects: list[Effect]) -> int | None:
    """Where the placed disc is after all the effects; None if there is none, or it has left."""
    cell = None
    for effect in effects:
        if isinstance(effect, Place):
            cell = effect.cell
        elif effect.cell == cell:
            cell = effect.to if isinstance(effect, Shift) else None
    return cell
