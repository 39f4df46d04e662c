"""Moves, and the kinds that they come in.

To the rules a move is one bit, and the legal moves are one word:

- a move on a cell is that cell's bit;
- a move on a column is its foot, shifted up by the kind's place in `Variant.kinds`;
- a move on neither (`draw`) is the first column's foot, shifted in the same way.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from fourfold.language import Text, recalled, t
from fourfold.rules.bits import Bits
from fourfold.rules.geometry import Geometry
from fourfold.rules.wording import predicate


class Control(StrEnum):
    """What a person uses to play a move."""

    TOP = "top"  # the top of a column
    FOOT = "foot"  # the handle under a column
    CELL = "cell"
    TRAY = "tray"  # a disc picked from the tray, then the top of a column
    BUTTON = "button"


@dataclass(frozen=True)
class MoveKind:
    """`label` and `told` are spoken before and after the move; `{}` is its column or cell.

    Marked for translation, they name it `{column}` or `{cell}`, and `told` is a whole sentence.
    """

    name: str
    control: Control
    label: str
    told: str
    words: tuple[str, ...] = ()  # the notation's prefix, then others that people may type
    symbol: str = ""  # the sign on a tray disc, in a terminal: one capital letter
    icon: str = ""  # the same in pictures: an SVG path to stroke, within -30..30 on both axes
    hint: str = ""  # what a tray disc does

    @property
    def title(self) -> str:
        """A tray disc's name for players. Its game marks that word for translation."""
        return recalled(self.name.title())


DROP = MoveKind(
    "drop", Control.TOP, t("Drop in column {column}"), t("{player} dropped in column {column}.")
)
POP = MoveKind(
    "pop",
    Control.FOOT,
    t("Pop column {column}"),
    t("{player} popped column {column}."),
    ("p", "pop"),
)
PLACE = MoveKind("place", Control.CELL, t("Play {cell}"), t("{player} played {cell}."))


class Move(str):
    """A move is its notation, so it compares, hashes and prints like that string."""

    kind: MoveKind
    bit: Bits
    column: int | None = None  # from 0
    cell: int | None = None

    @property
    def target(self) -> str:
        """The column's number or the cell's name."""
        return self.removeprefix(self.kind.words[0]) if self.kind.words else str(self)

    @property
    def label(self) -> str:
        return self._with_target(self.kind.label)

    @property
    def told(self) -> str:
        told = self._with_target(self.kind.told)
        return predicate(told) if isinstance(told, Text) else told

    def _with_target(self, words: str) -> str:
        if isinstance(words, Text):
            return words.given(column=self.target, cell=self.target)
        return words.format(self.target)


def all_moves(kinds: tuple[MoveKind, ...], geometry: Geometry) -> Iterator[Move]:
    """Every move that a game could ever allow, in the order in which they are listed."""
    for shift, kind in enumerate(kinds):
        if kind.control is Control.CELL:
            for cell in geometry.cells.values():
                yield _move(kind, cell.name, cell.id, cell=cell.id)
        elif kind.control is Control.BUTTON:
            yield _move(kind, "", shift)
        else:
            for column in range(geometry.width):
                yield _move(kind, str(column + 1), geometry.at(column, 0) + shift, column=column)


def _move(
    kind: MoveKind, target: str, index: int, column: int | None = None, cell: int | None = None
) -> Move:
    move = Move((kind.words[0] if kind.words else "") + target)
    move.kind, move.bit, move.column, move.cell = kind, 1 << index, column, cell
    return move
