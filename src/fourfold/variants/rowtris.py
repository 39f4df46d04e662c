"""Four in a Rowtris: a full bottom row vanishes."""

from typing import NamedTuple

from fourfold.language import t
from fourfold.rules import (
    Bits,
    Effect,
    Example,
    Grid,
    Known,
    LineLength,
    Move,
    Passage,
    Size,
    State,
    Trait,
    Variant,
    declares,
)
from fourfold.rules.effects import sinking
from fourfold.rules.manual import DROPPING, ENDLESS_DISCS, REPETITION, line_wins
from fourfold.rules.wording import predicate


@declares(Trait.CLEARING_ROWS, on=Grid)
class RowtrisRules(NamedTuple):
    board: Grid

    def moves(self, state: State) -> Bits:
        return self.board.open_columns(state.occupied())

    def play(self, state: State, move: Bits) -> State:
        board, floor = self.board, self.board.floor
        after = state.with_disc(board.landing(state.occupied(), move))
        if board.has_line(after.own):
            return after.won()
        if after.occupied() & floor == floor:
            after = after.with_discs(board.sunk(after.own, floor), board.sunk(after.other, floor))
        return after.passed()


class Rowtris(Variant):
    name = "rowtris"
    title = t("Rowtris")
    summary = t("A full bottom row vanishes, and everything falls.")
    known = Known(
        t(
            "Who wins on the full board is not known. On a board 4 wide and up to 9 high, Red wins "
            "if the height is odd, and Yellow if it is even."
        )
    )
    showcase = "1 7 4 2 8 3 8 7 2 4 5"
    menu_order = 7
    aliases = (
        "four-in-a-rowtris",
        "linetris",
        "connectris",
        "quicksand",
        "quicksand-four-in-a-row",
        "4-op-een-rij-(tetris)",
    )
    known_as = ("Four in a Rowtris", "Linetris", "Connectris", "Quicksand")
    options = (Size("8x8"), LineLength())
    repeats = True
    why_counters = t("When the bottom row clears, every disc falls.")
    rules: RowtrisRules

    def build(self) -> RowtrisRules:
        return RowtrisRules(self.grid())

    def flaw(self, state: State) -> str:
        floor = self.rules.board.floor
        if state.occupied() & floor == floor and not self.lined_players(state):
            return t("the bottom row is full, so it would have cleared")
        return super().flaw(state)

    def effects(self, state: State, move: Move) -> list[Effect]:
        board = self.rules.board
        landed = state.occupied() | board.landing(state.occupied(), move.bit)
        cleared = self.rules.play(state, move.bit).occupied() != landed
        return super().effects(state, move) + (sinking(landed, board.floor) if cleared else [])

    def narrate(self, state: State, move: Move) -> str:
        cleared = len(self.effects(state, move)) > 1
        told = t(
            "{player} dropped in column {column}, and the bottom row cleared.", column=move.target
        )
        return predicate(told) if cleared else move.told

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            line_wins(),
            Passage(
                t(
                    "When a drop fills the bottom row, that row is removed and everything falls "
                    "one row."
                ),
                Example(t("Yellow fills the bottom row, which clears."), self.showcase, "6"),
            ),
            Passage(
                t("If that drop also makes a line, it wins, and nothing is removed."),
                Example(t("Red's line comes before the clear."), "7 4 7 4 7 4 6 7 5 1 3 2", "8"),
            ),
            REPETITION,
            ENDLESS_DISCS,
        ]
