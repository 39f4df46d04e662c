import random

import pytest

from fourfold import Game
from fourfold.server.rooms.position import describe
from tests.games import NAMES


def after(effects, discs):
    discs = dict(discs)
    for effect in effects:
        if effect.type == "place":
            discs[effect.cell] = effect.owner, effect.kind
        elif effect.type == "shift":
            discs[effect.to] = discs.pop(effect.cell)
        else:
            del discs[effect.cell]
    return discs


def discs_of(position):
    return {cell: (owner, position.kinds.get(cell)) for cell, owner in position.discs.items()}


@pytest.mark.parametrize("rules", NAMES)
def test_a_moves_effects_lead_from_one_position_to_the_next(rules):
    game, chance = Game(rules), random.Random(1)
    before = describe(game)
    while game.outcome is None and len(game.moves) < 100:
        assert [legal.move for legal in before.legal] == game.legal_moves()
        chosen = chance.choice(before.legal)
        game.play(chosen.move)
        position = describe(game)
        assert position.position == game.position
        assert discs_of(position) == after(chosen.effects, discs_of(before))
        assert (position.recent[-1].effects, position.recent[-1].player) == (
            chosen.effects,
            before.turn,
        )
        before = position


def test_the_end_marks_the_last_disc_and_every_cell_of_the_line():
    position = describe(Game("standard", "1 1 2 2 4 4 5 5 3"))
    assert (position.last_cell, position.last_column, position.movers) == ("c1", 2, "121212121")
    assert {cell for line in position.lines for cell in line} == {"a1", "b1", "c1", "d1", "e1"}
    assert (position.outcome.winner, position.legal, position.turn) == ("first", [], None)
