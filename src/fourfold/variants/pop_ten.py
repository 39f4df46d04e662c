"""Pop 10: fill the board, then pop discs out of your lines until you have kept ten."""

from typing import NamedTuple

from fourfold.language import t, tc
from fourfold.rules import (
    DROP,
    ONGOING,
    POP,
    Bits,
    Counter,
    Example,
    Grid,
    Known,
    Mark,
    Move,
    Passage,
    Remembered,
    State,
    Trait,
    Variant,
    declares,
)
from fourfold.rules.geometry import Line
from fourfold.rules.manual import REPETITION
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.wording import because, predicate

GOAL = 10
POP_SHIFT = 1

# `memo` holds each player's kept discs in four bits. `barred` is the column that the disc in
# hand came from, and is empty while no disc is in hand.


def kept(state: State, player: int) -> int:
    return (state.memo >> (4 * player)) & 15


@declares(Trait.KEPT_POPS, on=Grid)
class PopTenRules(NamedTuple):
    board: Grid

    def setting_up(self, state: State) -> bool:
        # Later on, a gap in the board is always a disc that is kept or in hand.
        return state.memo == 0 and state.barred == 0 and state.occupied() != self.board.cells

    def moves(self, state: State) -> Bits:
        board = self.board
        if state.barred:
            elsewhere = board.open_columns(state.occupied()) & ~state.barred
            return elsewhere if elsewhere else state.barred
        if self.setting_up(state):
            for row in range(board.height):
                gaps = board.floor & ~(state.occupied() >> row)
                if gaps:
                    return gaps
        return (state.own & board.floor) << POP_SHIFT

    def play(self, state: State, move: Bits) -> State:
        board = self.board
        if move & board.floor:
            after = state.with_disc(board.landing(state.occupied(), move))
            after = after.with_barred(move & 0).passed()
            return after if self.setting_up(after) else self.due_to_pop(after)
        foot = move >> POP_SHIFT
        after = state.with_discs(board.sunk(state.own, foot), board.sunk(state.other, foot))
        if not board.lined(state.own) & foot:
            return after.with_barred(foot)
        after = after.with_memo(state.memo + (1 << (4 * state.turn)))
        return after.won() if kept(after, state.turn) == GOAL else self.due_to_pop(after)

    def due_to_pop(self, state: State) -> State:
        return state if state.own & self.board.floor else state.passed()


_SET_UP = "4 2 7 6 5 3 1 2 6 1 5 4 3 7 7 2 1 4 6 3 5 1 4 3 6 2 7 5 6 1 3 4 5 2 7 7 5 4 6 2 3 1"


class PopTen(Variant):
    name = "pop-ten"
    title = t("Pop 10")
    summary = t("Pop discs out of your lines, and keep ten to win.")
    known = Known(t("Nothing is proven about who wins."))
    showcase = f"{_SET_UP} p4"
    menu_order = 3
    aliases = ("pop-10", "connect-four-pop-10")
    known_as = ("Pop Ten", "Connect Four Pop 10")
    kinds = (DROP, POP)
    repeats = True
    memo_bits = 8
    why_counters = t("Every turn takes a disc out of the board.")
    rules: PopTenRules

    def build(self) -> PopTenRules:
        return PopTenRules(Grid.of(7, 6, 4))

    def in_setup(self, state: State) -> bool:
        return self.rules.setting_up(state)

    def remembered(self) -> list[Remembered]:
        counts = {str(count): str(count) for count in range(GOAL + 1)}
        return [
            *(
                Remembered.in_memo(
                    f"{p.colour.lower()}-kept",
                    tc("labels a count of discs", "{player} has kept", player=p.colour),
                    counts,
                    4 * i,
                )
                for i, p in enumerate(PLAYERS)
            ),
            Remembered.column(
                "held", tc("labels a choice of column", "A disc in hand came from"), self.geometry
            ),
        ]

    def result_of(self, state: State) -> int:
        return next((player for player in (0, 1) if kept(state, player) == GOAL), ONGOING)

    def flaw(self, state: State) -> str:
        board, occupied = self.rules.board, state.occupied()
        if self.in_setup(state):
            return ""
        if kept(state, 0) == kept(state, 1) == GOAL:
            return t("both players have kept ten")
        gaps = (board.cells & ~occupied).bit_count()
        if (out := kept(state, 0) + kept(state, 1) + bool(state.barred)) != gaps:
            return t(
                "the empty cells ({gaps}) must be as many as the discs kept and in hand ({out})",
                gaps=gaps,
                out=out,
            )
        if state.barred & ~board.open_columns(occupied):
            return t(
                "column {column} is full, so no disc came from it",
                column=self.column_number(state.barred),
            )
        if state.result == ONGOING and not self.rules.moves(state):
            return t(
                "{player} has no disc to pop, so it is the other's turn",
                player=PLAYERS[state.turn].colour,
            )
        return ""

    def prompt(self, state: State) -> str:
        if self.in_setup(state):
            return t(
                "Set up the board: drop a disc into row {row}",
                row=state.occupied().bit_count() // 7 + 1,
            )
        if not state.barred:
            return t("Pop one of your discs")
        column = self.column_number(state.barred)
        if self.rules.moves(state) == state.barred:
            return t("Drop the disc back in, in column {column}", column=column)
        return t("Drop the disc back in, not in column {column}", column=column)

    def marks(self, state: State) -> list[Mark]:
        return [] if self.rules.moves(state) == state.barred else super().marks(state)

    def counters(self, state: State) -> list[Counter]:
        return [
            Counter(player, tc("a count of discs", "Kept"), kept(state, i), GOAL)
            for i, player in enumerate(PLAYERS)
        ]

    def narrate(self, state: State, move: Move) -> str:
        keeps = self.rules.play(state, move.bit).memo != state.memo
        told = t("{player} popped column {column} and kept the disc.", column=move.target)
        return predicate(told) if keeps else move.told

    def ends_turn(self, state: State, move: Move) -> bool:
        return move.kind is DROP or super().ends_turn(state, move)

    def notice(self, state: State, move: Move) -> str:
        after, mover = self.rules.play(state, move.bit), PLAYERS[state.turn]
        if move.kind is DROP and after.turn == state.turn:
            return t(
                "{opponent} has no disc in the bottom row, and loses the turn.",
                opponent=mover.opponent.colour,
            )
        if move.kind is POP and after.result == ONGOING and after.turn != state.turn:
            return t(
                "{player} has no disc left in the bottom row, so the turn ends.",
                player=mover.colour,
            )
        return ""

    def objection(self, state: State, move: Move) -> str:
        popping = not state.barred and not self.in_setup(state)
        if popping and move.kind is POP and state.other & (move.bit >> POP_SHIFT):
            return t("the bottom disc of column {column} is not yours", column=move.target)
        if popping and move.kind is DROP:
            return t("a turn begins with a pop")
        if self.in_setup(state) and move.kind is POP:
            return t("nothing is popped until the board is full")
        if self.in_setup(state) and move.bit & self.rules.board.open_columns(state.occupied()):
            return t("each row is filled before the next is begun")
        if state.barred and move.kind is POP:
            return t("the disc that you popped must be dropped back in first")
        if move.bit == state.barred:
            return t("the disc came from column {column}, and another column has room", column=move)
        return super().objection(state, move)

    def deciding_lines(self, end: State) -> list[Line]:
        return []

    def reason(self, end: State) -> str:
        return "ten-kept"

    def explain(self, end: State) -> str:
        return because("by keeping ten discs", t("{winner} has kept ten discs."))

    def passages(self) -> list[Passage]:
        return [
            Passage(
                t(
                    "The first player to keep ten discs wins. Making a line wins nothing, and a "
                    "full board ends nothing."
                )
            ),
            Passage(
                t(
                    "To set up, take turns to drop your discs, filling each row before the next, "
                    "until the board is full. Then the first player begins."
                ),
                Example(t("The second row must be finished before the third."), _SET_UP[:19]),
                house=True,
            ),
            Passage(t("A turn begins by popping one of your own discs out of the bottom row.")),
            Passage(
                t(
                    "If that disc was part of a line of yours ({line} or more, straight and "
                    "unbroken), you keep it and pop again."
                ),
                Example(t("Red's disc in column 4 is in a line, so Red keeps it."), _SET_UP, "p4"),
            ),
            Passage(
                t(
                    "If it wasn't, you drop it back in and your turn ends. It may go into the "
                    "column that it came from only when no other has room."
                ),
                Example(t("This disc can't go back into column 5."), f"{_SET_UP} p4", "p5"),
            ),
            Passage(
                t(
                    "If you are due to pop and have no disc in the bottom row, you lose the turn, "
                    "even in the middle of one."
                ),
                house=True,
            ),
            REPETITION,
        ]
