"""The evaluations run as plain Python here, so every size and line can be tried."""

import pytest

from fourfold import Game
from fourfold.engine.evaluation import evaluation_for
from fourfold.engine.evaluation import general as general_evaluation
from tests.games import NAMES, playing


def score(rules, moves):
    """From the first player's side."""
    game = Game(rules, moves)
    mover = evaluation_for(game.variant).score(game.variant.rules, game.state)
    return mover if game.turn == "first" else -mover


@pytest.mark.parametrize("name", NAMES)
def test_forcing_moves_are_legal(name):
    for game in playing(name, 1):
        if not game.outcome:
            rules = game.variant.rules
            legal = rules.moves(game.state)
            assert not evaluation_for(game.variant).forcing(rules, game.state, legal) & ~legal


@pytest.mark.parametrize(
    ("rules", "better", "worse"),
    [
        ("standard", "4 1", "1 4"),
        ("pop-out", "4 1", "1 4"),
        ("qubic", "1a1 1b1", "1b1 1a1"),
        ("spider", "d1 a1", "a1 d1"),
        ("power-up", "4 anvil1", "anvil4 1"),  # the same discs, but for who has an Anvil left
        ("anti", "1 8 2 7 1 6", "1 8 2 7 3 8"),  # who has three in a row on the floor
    ],
)
def test_the_better_position_scores_more(rules, better, worse):
    assert score(rules, better) > score(rules, worse)


def test_pop_ten_values_a_kept_disc_above_one_dropped_back():
    setup = Game("pop-ten").variant.showcase.removesuffix("p4")
    assert score("pop-ten", f"{setup} p4") > score("pop-ten", f"{setup} p5 5")


def test_rowtris_discounts_the_floor_as_the_clear_comes_near():
    game = Game("rowtris", "4 1 5 8 3 2 6")  # the blocked ends aside, Red's discs are all there is
    game.undo()
    rules, evaluation = game.variant.rules, evaluation_for(game.variant)
    blind = evaluation._replace(foresight=0)
    seeing, unseeing = (e.score(rules, game.state) - e.tempo for e in (evaluation, blind))
    assert 0 < seeing < unseeing


@pytest.mark.parametrize(("rules", "worth"), [("standard", 1), ("qubic", 1), ("anti", -1)])
def test_the_general_evaluation_finds_out_whether_a_line_is_good(rules, worth):
    assert general_evaluation.build(Game(rules).variant).line_worth == worth
