"""For a game with no evaluation of its own: threats and central cells, if lines decide it."""

import random
from collections import Counter
from typing import NamedTuple

from fourfold.engine.compiled.intrinsics import popcount
from fourfold.game import Game
from fourfold.rules import DRAW, ONGOING, Bits, Rules, State, Variant

_SAMPLE_GAMES = 24
_SAMPLE_PLIES = 150


class GeneralEvaluation(NamedTuple):
    line_worth: int  # 1 where a line wins, -1 where it loses, and 0 where it does neither
    central: Bits  # the cells on more lines than the average
    core: Bits  # those of them on more lines than their average

    def score(self, rules: Rules, state: State) -> int:
        board = rules.board
        empty = board.cells & ~state.occupied()
        total, sign = 0, self.line_worth
        for discs in (state.own, state.other):
            placing = popcount(discs & self.central) + popcount(discs & self.core)
            total += sign * (8 * placing + 40 * popcount(board.threats(discs, empty)))
            sign = -sign
        return total

    def forcing(self, rules: Rules, state: State, moves: Bits) -> Bits:
        return moves & 0


def build(variant: Variant) -> GeneralEvaluation:
    lines_through = Counter(cell for line in variant.geometry.lines for cell in line)
    central = _above_average({cell: lines_through[cell] for cell in variant.geometry.cells})
    masks = (sum(1 << cell for cell in cells) for cells in (central, _above_average(central)))
    return GeneralEvaluation(_line_worth(variant), *masks)


def _above_average(counts: dict[int, int]) -> dict[int, int]:
    total = sum(counts.values())
    return {cell: count for cell, count in counts.items() if count * len(counts) > total}


def _line_worth(variant: Variant) -> int:
    """Found from random games: does the winner end up with a line, or the loser?"""
    chance, has_line, votes = random.Random(0), variant.rules.board.has_line, 0
    for _ in range(_SAMPLE_GAMES):
        game = Game(variant)
        while not game.outcome and len(game.moves) < _SAMPLE_PLIES:
            moves = game.legal_moves()
            game.play(moves[int(chance.random() * len(moves))])
        end = game.state
        if end.result not in (ONGOING, DRAW):
            votes += has_line(end.discs_of(end.result)) - has_line(end.discs_of(1 - end.result))
    return (votes > 0) - (votes < 0)
