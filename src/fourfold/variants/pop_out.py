"""Pop Out: drop a disc, or pull one of your own out of the bottom row."""

from typing import NamedTuple

from fourfold.language import t
from fourfold.rules import (
    DRAW,
    DROP,
    ONGOING,
    POP,
    Bits,
    Choice,
    Control,
    Example,
    Grid,
    Known,
    LineLength,
    Move,
    MoveKind,
    Passage,
    Size,
    State,
    Trait,
    Variant,
    declares,
)
from fourfold.rules.manual import DROPPING, ENDLESS_DISCS, REPETITION, line_wins
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.wording import because

TAKE_DRAW = MoveKind(
    "draw", Control.BUTTON, t("Take the draw"), t("{player} took the draw."), ("draw",)
)
POP_SHIFT, DRAW_SHIFT = 1, 2


@declares(Trait.OWN_POPS, on=Grid)
class PopOutRules(NamedTuple):
    board: Grid
    popper_wins_double: bool

    def moves(self, state: State) -> Bits:
        drops = self.board.open_columns(state.occupied())
        pops = (state.own & self.board.floor) << POP_SHIFT
        return pops | (drops if drops else self.board.bit(DRAW_SHIFT))

    def play(self, state: State, move: Bits) -> State:
        board = self.board
        if move & board.floor:
            after = state.with_disc(board.landing(state.occupied(), move))
            return after.won() if board.has_line(after.own) else after.passed()
        if move == board.bit(DRAW_SHIFT):
            return state.ended(DRAW)
        foot = move >> POP_SHIFT
        after = state.with_discs(board.sunk(state.own, foot), board.sunk(state.other, foot))
        mine, theirs = board.has_line(after.own), board.has_line(after.other)
        if mine and (self.popper_wins_double or not theirs):
            return after.won()
        return after.lost() if theirs else after.passed()


class PopOut(Variant):
    name = "pop-out"
    title = t("Pop Out")
    summary = t("Drop a disc, or pop one of yours out of the bottom.")
    known = Known(t("Red wins by starting in the middle column, within 25 moves."), first_wins=True)
    showcase = "4 4 3 5 5 3 4 2 5 4"
    menu_order = 1
    aliases = ("connect-four-pop-out",)
    known_as = ("PopOut", "Connect Four Pop Out")
    options = (
        Size("7x6"),
        LineLength(),
        Choice(
            "double-four",
            t("If a pop gives both a line"),
            {"opponent": t("The opponent wins"), "popper": t("The popper wins")},
        ),
    )
    kinds = (DROP, POP, TAKE_DRAW)
    repeats = True
    why_counters = t("A pop moves every disc in its column.")

    def build(self) -> PopOutRules:
        return PopOutRules(self.grid(), self.settings["double-four"] == "popper")

    def result_of(self, state: State) -> int:
        lined = self.lined_players(state)
        if len(lined) > 1:
            return state.turn if self.settings["double-four"] == "popper" else 1 - state.turn
        return lined[0] if lined else ONGOING

    def prompt(self, state: State) -> str:
        legal = self.rules.moves(state)
        controls = {move.kind.control for move in self.moves if move.bit & legal}
        if Control.TOP in controls:
            return (
                t("Drop a disc, or pop one of yours")
                if Control.FOOT in controls
                else t("Drop a disc")
            )
        return t("Pop a disc, or take the draw") if Control.FOOT in controls else t("Take the draw")

    def objection(self, state: State, move: Move) -> str:
        if move.kind is TAKE_DRAW:
            return t("the draw can be taken only when the board is full")
        if move.kind is POP and state.other & (move.bit >> POP_SHIFT):
            return t("the bottom disc of column {column} is not yours", column=move.target)
        return super().objection(state, move)

    def explain(self, end: State) -> str:
        if self.reason(end) == "line" and end.result != end.turn:
            return because(
                f"with a line made by {PLAYERS[end.turn].colour}'s pop",
                t("{loser}'s pop made a line for {winner}."),
            )
        return super().explain(end)

    def passages(self) -> list[Passage]:
        winner = self.settings["double-four"]
        return [
            DROPPING,
            Passage(
                t(
                    "Instead of dropping you may pop: take a disc of your own out of the bottom "
                    "row. The discs above it fall one row. A full column can be popped too."
                ),
                Example(t("Red pops column 4, and the column sinks."), "4 4 4 3 5 4", "p4"),
            ),
            line_wins(
                Example(t("A pop brings Red's line together."), "4 5 5 3 2 5 2 4 3 5 4 2", "p4")
            ),
            Passage(
                t("After a pop both colours are tested, so a pop can lose on the spot."),
                Example(t("Red's pop hands Yellow the bottom row."), "4 4 1 5 1 6 2 7", "p4"),
            ),
            Passage(
                t("If a pop gives both players a line, the opponent wins.")
                if winner == "opponent"
                else t("If a pop gives both players a line, the popper wins."),
                Example(t("Red pops into two lines."), "2 3 3 4 4 1 1 2 2 1", "p2")
                if winner == "opponent"
                else None,
            ),
            Passage(
                t("A full board doesn't end the game. The player to move pops, or takes a draw.")
            ),
            REPETITION,
            ENDLESS_DISCS,
        ]
