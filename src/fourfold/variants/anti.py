"""Anti Four in a Row: whoever makes a line loses."""

from typing import NamedTuple

from fourfold.language import t, tc
from fourfold.rules import (
    FIRST,
    ONGOING,
    Bits,
    Example,
    Grid,
    Known,
    LineLength,
    Move,
    Passage,
    Remembered,
    Size,
    State,
    Trait,
    Variant,
    declares,
)
from fourfold.rules.manual import DROPPING
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.wording import because


@declares(Trait.LINES_LOSE, on=Grid)
class AntiRules(NamedTuple):
    board: Grid

    def moves(self, state: State) -> Bits:
        return self.board.open_columns(state.occupied()) & ~state.barred

    def play(self, state: State, move: Bits) -> State:
        after = state.with_disc(self.board.landing(state.occupied(), move))
        if self.board.has_line(after.own):
            return after.lost()
        room = self.board.open_columns(after.occupied())
        if not room:
            return after.ended(FIRST)
        return after.with_barred(move & room if room != move else move & 0).passed()


class Anti(Variant):
    name = "anti"
    title = t("Anti")
    summary = t("Whoever makes a line loses.")
    known = Known(
        t(
            "Who wins on the full board is not known. On a board 4 high and up to 8 wide, Red "
            "wins. On most of the taller boards that are solved, Yellow wins."
        )
    )
    showcase = "3 4 5 3 4 5 6 4 3 6 5"
    menu_order = 6
    aliases = (
        "anti-four-in-a-row",
        "anti-line4",
        "anti-stack4",
        "giveaway",
        "giveaway-four-in-a-row",
    )
    known_as = ("Anti Four in a Row", "Anti Line4", "Anti Stack4", "Giveaway")
    options = (Size("8x8"), LineLength())
    has_draws = False

    def build(self) -> AntiRules:
        return AntiRules(self.grid())

    def remembered(self) -> list[Remembered]:
        return [
            Remembered.column(
                "barred",
                tc("labels a choice of column", "The opponent has just played in"),
                self.geometry,
            )
        ]

    def result_of(self, state: State) -> int:
        if lined := self.lined_players(state):
            return 1 - lined[0]
        return FIRST if state.occupied() == self.rules.board.cells else ONGOING

    def flaw(self, state: State) -> str:
        room = self.rules.moves(state.with_barred(0))
        if (
            state.result == ONGOING
            and state.barred
            and (state.barred & ~room or room == state.barred)
        ):
            column = self.column_number(state.barred)
            if room == state.barred:
                return t(
                    "column {column} is the only one with room, so it can't be barred",
                    column=column,
                )
            return t("column {column} is full, so it can't be barred", column=column)
        return super().flaw(state)

    def prompt(self, state: State) -> str:
        if state.barred:
            return t("Drop a disc, not in column {column}", column=self.column_number(state.barred))
        return t("Drop a disc")

    def objection(self, state: State, move: Move) -> str:
        if move.bit == state.barred:
            return t("the opponent has just played in column {column}", column=move)
        return super().objection(state, move)

    def explain(self, end: State) -> str:
        if self.reason(end) == "line":
            return because(f"as {PLAYERS[end.turn].colour} made a line", t("{loser} made a line."))
        return super().explain(end)

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            Passage(
                t(
                    "Whoever makes a line loses: {line} or more of their discs, straight and "
                    "unbroken, across, up or diagonally."
                ),
                Example(t("Red makes a line, and loses."), "2 3 1 6 7 8 4 5 4 2 3 4 5 1", "6"),
            ),
            Passage(
                t(
                    "You may not drop into the column that your opponent has just played, unless "
                    "it is the only one with room."
                ),
                Example(t("Yellow has played column 3, so Red may not."), "4 3"),
            ),
            Passage(
                t("A full board with no line is a win for the first player. There are no draws.")
            ),
        ]
