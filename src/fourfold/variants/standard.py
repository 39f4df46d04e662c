"""Standard: drop discs, and the first line wins."""

from typing import NamedTuple

from fourfold.language import t
from fourfold.rules import (
    Bits,
    Example,
    Grid,
    Known,
    LineLength,
    Passage,
    Size,
    State,
    Trait,
    Variant,
    declares,
    judge,
)
from fourfold.rules.manual import DROPPING, FULL_BOARD_DRAWS, line_wins


@declares(Trait.PLAIN_DROPS, Trait.ONLY_FILLS, on=Grid)
class StandardRules(NamedTuple):
    board: Grid

    def moves(self, state: State) -> Bits:
        return self.board.open_columns(state.occupied())

    def play(self, state: State, move: Bits) -> State:
        return judge(self.board, state.with_disc(self.board.landing(state.occupied(), move)))


class Standard(Variant):
    name = "standard"
    title = t("Standard")
    summary = t("The classic. Drop discs, and make a line first.")
    known = Known(
        t(
            "Red wins by starting in the middle column, on move 41 at the latest. Starting beside "
            "it only draws, and starting further out loses. James Allen and Victor Allis each "
            "showed that Red wins in 1988."
        ),
        first_wins=True,
    )
    showcase = "2 3 3 4 4 5 4 5 6 5 5"
    menu_order = 2
    aliases = ("connect-four", "connect-4", "four-in-a-row")
    known_as = ("Four in a Row", "Connect Four")
    options = (Size("7x6"), LineLength())

    def build(self) -> StandardRules:
        return StandardRules(self.grid())

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            line_wins(Example(t("Red finishes a diagonal."), "2 3 3 4 4 5 4 5 6 5", "5")),
            FULL_BOARD_DRAWS,
        ]
