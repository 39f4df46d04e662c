from itertools import product
from random import Random

import pytest

from fourfold import Engine, Game, Limit
from fourfold.engine.solvers.standard.inverses import holding_drop, mover_cannot_win
from fourfold.engine.solvers.standard.pairing import mover_at_most
from fourfold.engine.solvers.standard.scores import UNKNOWN
from tests.engine.solvers.test_solvers import random_game


def test_first_is_at_once_shown_not_to_win_five_in_a_row():
    engine = Engine()
    for moves in "", "5":
        verdict = engine.solve(Game("five-in-a-row", moves), Limit(nodes=1_000))
        assert (verdict.proven, verdict.cannot_win) == (False, "first")
    assert Engine(book=False).solve(Game("standard"), Limit(nodes=1_000)).cannot_win is None


def test_no_board_that_the_strategy_for_five_in_a_row_can_end_in_holds_a_five():
    """Played out by its rule alone: columns 2 and 3 are partners, as are 6 and 7."""
    grid = Game("five-in-a-row").variant.rules.board

    def endings(columns, first=0, occupied=0):
        feet = {x: grid.bit(x * grid.stride) for x in columns}
        drops = {x: cell for x in columns if (cell := grid.landing(occupied, feet[x]))}
        found = set() if drops else {first}
        for x, cell in drops.items():
            crosses = len(columns) == 2 and cell in (feet[x], feet[x] << 5)
            answer = grid.landing(occupied | cell, feet[sum(columns) - x if crosses else x])
            assert answer
            found |= endings(columns, first | cell, occupied | cell | answer)
        return found

    groups = [(0,), (1, 2), (3,), (4,), (5, 6), (7,), (8,)]
    boards = [sum(parts) for parts in product(*map(endings, groups))]
    assert len(boards) == 144
    assert not any(map(grid.has_line, boards))


def test_following_the_pairings_never_loses_five_in_a_row():
    chance = Random(1)
    for _ in range(5):
        game = Game("five-in-a-row")
        grid = game.variant.rules.board
        while not game.outcome:
            if game.turn == "first":
                game.play(chance.choice(game.legal_moves()))
            else:
                game.play(game.variant.moves[holding_drop(grid, *game.state[:2])])
        assert game.outcome.winner != "first"


@pytest.mark.parametrize("rules", ["standard,size=6x4", "standard,size=5x5", "standard,size=6x5"])
def test_what_they_show_is_true_and_is_more_than_answering_on_top_shows(rules):
    chance, engine, further = Random(2), Engine(book=False), 0
    for _ in range(400):
        game = random_game(rules, chance.randrange(6, 20), chance)
        grid, (own, other, *_) = game.variant.rules.board, game.state
        if mover_cannot_win(grid, own, other):
            empty = grid.cells ^ own ^ other
            # A limit in plies keeps the solver from using these pairings itself.
            assert engine.solve(game, Limit(plies=empty.bit_count())).winner != game.turn, game
            threats = grid.threats(other, empty)
            further += mover_at_most(grid, own, own | other, threats, empty.bit_count()) == UNKNOWN
    assert further
