import pytest

from fourfold import Game
from fourfold.engine.solvers.standard.pairing import mover_at_most
from fourfold.engine.solvers.standard.scores import UNKNOWN
from tests.engine.solvers.standard.reference import crowded_games, exhaustive


@pytest.mark.parametrize(
    "rules",
    ["standard", "standard,size=5x5", "standard,size=4x7", "standard,size=6x6,line=5"],
)
def test_a_pairing_never_promises_more_than_exhaustive_search_finds(rules):
    variant = Game(rules).variant
    grid, reference, kinds = variant.rules.board, exhaustive(variant), set()
    for wanted in (7, 8, 9):
        for game in crowded_games(rules, wanted, count=40):
            state = game.state
            occupied = state.occupied()
            empty = grid.cells ^ occupied
            if grid.threats(state.own, grid.landings(occupied)):
                continue
            threats = grid.threats(state.other, empty)
            bound = mover_at_most(grid, state.own, occupied, threats, wanted)
            assert reference(state) <= bound, game.notation
            if bound != UNKNOWN:
                kinds.add((wanted % 2, bound < 0))
    assert kinds == {(0, False), (0, True), (1, False), (1, True)}
