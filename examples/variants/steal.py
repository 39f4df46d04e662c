"""Steal: once a game, each player may pop one of the opponent's discs instead of dropping."""

from typing import NamedTuple

from fourfold.rules import (
    DROP,
    POP,
    Bits,
    Example,
    Grid,
    Passage,
    Size,
    State,
    Variant,
    judge,
)
from fourfold.rules.manual import DROPPING, FULL_BOARD_DRAWS, line_wins

POP_SHIFT = 1  # the place of POP in `kinds`


class StealRules(NamedTuple):
    board: Grid

    def moves(self, state: State) -> Bits:
        drops = self.board.open_columns(state.occupied())
        if state.memo & (1 << state.turn):  # this player has had their pop
            return drops
        return drops | (state.other & self.board.floor) << POP_SHIFT

    def play(self, state: State, move: Bits) -> State:
        board = self.board
        if move & board.floor:
            return judge(board, state.with_disc(board.landing(state.occupied(), move)))
        foot = move >> POP_SHIFT
        after = state.with_discs(board.sunk(state.own, foot), board.sunk(state.other, foot))
        after = after.with_memo(state.memo | 1 << state.turn)
        return after.lost() if board.has_line(after.other) else judge(board, after)


class Steal(Variant):
    name = "steal"
    title = "Steal"
    summary = "Once a game, pop one of the opponent's discs."
    showcase = "4 4 3 5 5 3"
    options = (Size("7x6"),)
    kinds = (DROP, POP)
    memo_bits = 2
    why_counters = "A pop moves every disc in its column."

    def build(self) -> StealRules:
        return StealRules(self.grid())

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            Passage(
                "Once a game you may instead pop one of the opponent's discs out of the bottom "
                "row. Whoever then has a line wins, and if both do, the opponent.",
                Example("Red steals a disc, and wins.", "1 4 4 1 2 2 3 3", "p4"),
            ),
            line_wins(),
            FULL_BOARD_DRAWS,
        ]
