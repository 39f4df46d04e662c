"""Everything that a diagram shows, whatever it is drawn on."""

from dataclasses import dataclass
from typing import Protocol, Self

from fourfold.language import ENGLISH, t, translate
from fourfold.rules import Control, Counter, Disc, Effect, Move, State, TrayDisc, Variant
from fourfold.rules.effects import resting_cell
from fourfold.rules.geometry import Line
from fourfold.rules.outcome import Outcome


class Played(Protocol):
    """The part of `Game` that a picture needs. `Game` draws itself, so it can't be imported."""

    variant: Variant

    @property
    def state(self) -> State: ...
    @property
    def moves(self) -> tuple[Move, ...]: ...
    @property
    def outcome(self) -> Outcome | None: ...
    def discs(self) -> dict[int, Disc]: ...
    def last_effects(self) -> list[Effect]: ...
    def deciding_lines(self) -> list[Line]: ...
    def status(self) -> str: ...


@dataclass(frozen=True)
class Picture:
    variant: Variant
    discs: dict[int, Disc]
    status: str
    last_cell: int | None
    popped_column: int | None
    lines: list[Line]
    marks: dict[int, str]  # by empty cell
    counters: list[Counter]
    tray: list[TrayDisc]
    language: str = ENGLISH

    @classmethod
    def of(cls, game: Played, language: str = ENGLISH) -> Self:
        variant, state, discs = game.variant, game.state, game.discs()
        geometry, last = variant.geometry, game.moves[-1] if game.moves else None
        marks: dict[int, str] = {}
        for mark in [] if game.outcome else variant.marks(state):
            _, _, column, row, layer = geometry.cells[mark.cell]
            rows = range(row, geometry.height if mark.kind == "barred" else row + 1)
            marks |= {geometry.at(column, row, layer): mark.kind for row in rows}
        return cls(
            variant=variant,
            discs=discs,
            status=game.status(),
            last_cell=resting_cell(game.last_effects()),
            popped_column=last.column if last and last.kind.control is Control.FOOT else None,
            lines=game.deciding_lines(),
            marks={cell: kind for cell, kind in marks.items() if cell not in discs},
            counters=variant.counters(state),
            tray=variant.tray(state),
            language=language,
        )

    def say(self, text: str) -> str:
        """The text in the picture's language."""
        return translate(text, self.language)

    def layer_label(self, layer: int) -> str:
        return self.say(t("Layer {layer}", layer=layer + 1))

    @property
    def deciding_cells(self) -> set[int]:
        return {cell for line in self.lines for cell in line}

    def column_labels(self) -> list[str]:
        """What the notation calls the columns."""
        geometry = self.variant.geometry
        first = 1 if geometry.gravity else ord("a")
        return [*map(str if geometry.gravity else chr, range(first, first + geometry.width))]
