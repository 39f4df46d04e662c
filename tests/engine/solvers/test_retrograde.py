from random import Random

import pytest

from fourfold import Game
from fourfold.engine.solvers.retrograde import Retrograde
from fourfold.rules import DRAW
from tests.engine.solvers.exhaustive import all_values, children, nodes, values_of


def assert_same_results(retrograde, rules, values, root, drawn=frozenset()):
    chance = Random(1)
    for _ in range(300):
        state = root
        for _ in range(40):
            state = chance.choice(children(rules, state))
            assert retrograde.result(state) == values.get(state, (DRAW,))[0]
            if state.result >= 0 or state in drawn:
                break


@pytest.mark.parametrize("name", ["rowtris,size=4x4", "pop-out,size=4x4,line=3"])
def test_results_are_those_of_plain_search(name):
    game = Game(name)
    rules = game.variant.rules
    retrograde = Retrograde(rules, game.state, frozenset())
    assert not retrograde.finish(nodes(1000))
    assert retrograde.finish(nodes())
    assert_same_results(retrograde, rules, values_of(name), game.state)


def test_spent_positions_are_draws_and_their_mirror_images_are_not():
    name = "rowtris,size=4x4,line=3"
    game = Game(name)
    rules = game.variant.rules
    spent = frozenset(Game(name, moves).state for moves in ("2", "3 3 2", "1 2"))
    values = all_values(rules, game.state, spent)
    assert Game(name, "3").state in values
    retrograde = Retrograde(rules, game.state, spent)
    assert retrograde.finish(nodes())
    assert_same_results(retrograde, rules, values, game.state, spent)
