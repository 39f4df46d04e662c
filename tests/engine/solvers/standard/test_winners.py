"""The 8-ply book agrees with the solver."""

from itertools import islice

from fourfold import Engine, Game
from fourfold.engine.solvers.standard.winners import UNANSWERED, book_winners
from tests.games import playing


def labels(games):
    return book_winners([g.state.own for g in games], [g.state.other for g in games]).tolist()


def test_random_positions_get_the_solvers_winner():
    engine = Engine()
    games = [g.copy() for seed in range(400) for g in islice(playing("standard", seed), 8, 9)]
    games = [game for game in games if not game.outcome]
    solved = [{"first": 1, None: 0, "second": -1}[engine.solve(game).winner] for game in games]
    assert labels(games) == solved
    assert set(solved) == {1, 0, -1}


def test_what_eight_plies_cannot_reach_is_left_to_search():
    unreachable = Game("standard", start="7/7/7/7/r1r1r1r/y1y1y1y r")
    others = [Game("standard", "4 4"), Game("standard", "1 2 1 2 1 2 3 2"), unreachable]
    assert labels(others) == [UNANSWERED] * 3
