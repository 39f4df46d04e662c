"""The computer against an opponent who copies its moves."""

import pytest

from fourfold import Engine, Game, Limit
from fourfold.engine.budget import Budget
from fourfold.engine.levels.copying import move_against_copying
from fourfold.engine.search.searcher import Root, Searcher


def against_copying(game):
    searcher = Searcher(1 << 16)
    searcher.begin(game.variant)
    return move_against_copying(game, searcher, Root, Budget(Limit(nodes=4_000)))


def test_it_fills_the_board_against_a_mirror_at_anti(general):
    game = Game("anti")
    while not game.outcome:
        game.play(general.choose(game, "hard", seed=1, limit=Limit(nodes=3_000)))
        if not game.outcome:
            game.play(str(9 - int(game.moves[-1])))
    assert (game.outcome.winner, len(game.moves)) == ("first", 64)


@pytest.mark.parametrize(
    "moves", ["", "1 8 2 7 6 3", "1 8 2 7 6 3 5 3", "1 8 2 7 6 3 5 4 8", "1 2 3 4 5 6 7 8"]
)
def test_it_stands_aside_until_four_moves_are_copied(moves):
    assert against_copying(Game("anti", moves)) is None


def test_it_still_takes_a_win():
    assert against_copying(Game("standard", "1 1 2 2 7 7 3 3")) == "4"


def test_best_prefers_a_way_past_the_mirror_to_the_longest_defence():
    game, engine = Game("anti"), Engine()
    for column in map(int, "17162685511122883777"):
        game.extend([str(column), str(9 - column)])
    assert engine.solve(game, Limit(nodes=2_000_000)).winner == "second"
    while not game.outcome:
        game.play(engine.choose(game, "best", seed=0, limit=Limit(nodes=2_000_000)))
        if not game.outcome:
            game.play(str(9 - int(game.moves[-1])))
    assert game.outcome.winner == "first"
