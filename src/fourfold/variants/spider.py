"""Spider Four in a Row: no gravity; discs grow inward from all four edges."""

from typing import NamedTuple

from fourfold.language import t
from fourfold.rules import (
    PLACE,
    Bits,
    Example,
    Grid,
    Known,
    LineLength,
    Mark,
    Move,
    Passage,
    Size,
    State,
    Trait,
    Variant,
    declares,
    judge,
)
from fourfold.rules.bits import indexes
from fourfold.rules.manual import FULL_BOARD_DRAWS, line_wins


@declares(Trait.EDGE_RUNS, Trait.LASTING_CELLS, Trait.ONLY_FILLS, on=Grid)
class SpiderRules(NamedTuple):
    board: Grid

    def moves(self, state: State) -> Bits:
        board, occupied = self.board, state.occupied()
        left = board.columns(board.bit(0))
        right = left << (board.stride * (board.width - 1))
        bottom, top = board.floor, board.floor << (board.height - 1)
        reached = left | right | bottom | top
        # Each edge sends a front inward, which carries on wherever it stands on a disc.
        while (left | right | bottom | top) & occupied:
            left, right = (left & occupied) << board.stride, (right & occupied) >> board.stride
            bottom, top = (bottom & occupied) << 1, (top & occupied) >> 1
            reached |= left | right | bottom | top
        return reached & board.cells & ~occupied

    def play(self, state: State, move: Bits) -> State:
        return judge(self.board, state.with_disc(move))


class Spider(Variant):
    name = "spider"
    title = t("Spider")
    summary = t("No gravity: build inward from any edge.")
    known = Known(
        t("Red wins by starting in the middle of an edge, within 55 moves."), first_wins=True
    )
    showcase = "h4 a3 a7 f8 g8 b3 g4 f7 d1 h3 d2 f4 c3"
    menu_order = 9
    aliases = (
        "spider-four-in-a-row",
        "spider-line4",
        "zero-g",
        "zero-g-four-in-a-row",
        "stack-4x4",
    )
    known_as = ("Spider Four in a Row", "Spider Line4", "Zero G", "Stack 4x4")
    options = (Size("8x8"), LineLength())
    kinds = (PLACE,)
    threats_force = True

    def build(self) -> SpiderRules:
        return SpiderRules(self.grid())

    def prompt(self, state: State) -> str:
        return t("Place a disc on a marked cell")

    def marks(self, state: State) -> list[Mark]:
        return [Mark(cell, "playable") for cell in indexes(self.rules.moves(state))]

    def objection(self, state: State, move: Move) -> str:
        if state.occupied() & move.bit:
            return super().objection(state, move)
        return t("no straight run of discs joins {cell} to an edge", cell=move)

    def passages(self) -> list[Passage]:
        return [
            Passage(
                t(
                    "There is no gravity. Take turns to place a disc on an empty cell that is on "
                    "an edge, or is joined to an edge by a straight, unbroken run of discs of "
                    "either colour, along its row or its column."
                ),
                Example(t("The dots show where Yellow may play."), self.showcase),
            ),
            Passage(t("Touching a disc is not enough, and diagonals give no support.")),
            line_wins(Example(t("Red builds a line in from the left."), "a4 a5 b4 b5 c4 h2", "d4")),
            FULL_BOARD_DRAWS,
        ]
