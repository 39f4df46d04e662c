from collections import Counter

import pytest

from fourfold import Game, Player
from fourfold.engine.verdict import Verdict
from fourfold.review.hints import hint_for
from fourfold.rules.effects import acting_cell
from tests.games import NAMES, playing


def hint(game, move, **value):
    return hint_for(game, Verdict(line=(game.variant.move_named[move],), **value))


@pytest.mark.parametrize("name", NAMES)
def test_the_region_holds_the_move_without_giving_it_away(name):
    for game in playing(name, 1):
        cells = game.variant.geometry.cells
        for move in game.legal_moves()[:: 1 + len(game.moves) // 9]:
            given = hint(game, move, estimate=0.0)
            if (cell := acting_cell(game.variant.effects(game.state, move))) is not None:
                assert cells[cell].name in given.cells
                assert len(cells) // 8 <= len(given.cells) <= len(cells) // 2
            assert given.answer == f"{move.label}. That is the engine's choice, not a proof."


def test_the_move_is_not_always_in_the_middle():
    games = (Game("standard", [one, two]) for one in "123567" for two in "123567")
    regions = Counter(hint(game, "4", estimate=0.0).nudge for game in games)
    assert set(regions) == {f"Look at columns {left} to {left + 2}." for left in (2, 3, 4)}


def test_the_nudge_says_what_is_at_stake():
    winning = hint(Game("standard", "112233"), "4", proven=True, winner=Player.FIRST, plies=1)
    assert winning.nudge.startswith("You can win at once. Look at columns")
    assert winning.answer == "Drop in column 4. It wins at once."
    threatened = hint(Game("standard", "11223"), "4", estimate=0.1)
    assert threatened.nudge.startswith("Careful: most moves lose here.")
