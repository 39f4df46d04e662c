import pytest

from fourfold import Game
from fourfold.review.threats import threats_in
from fourfold.rules.outcome import PLAYERS
from tests.games import NAMES, playing


def test_a_pop_turns_a_threats_parity():
    game = Game("pop-out", "1 1 2 2 3 3")
    assert threats_in(game) == [("d1", "first", "odd"), ("d2", "second", "even")]
    game.extend("p1 7 p2 7 p3")
    assert threats_in(game) == [("d1", "second", "odd")]


@pytest.mark.parametrize("name", NAMES)
def test_a_threat_is_an_empty_cell_that_would_complete_a_line(name):
    for game in playing(name, 2):
        geometry, state = game.variant.geometry, game.state
        expected = {
            (geometry.cells[gaps[0]].name, player)
            for index, player in enumerate(PLAYERS)
            for line in geometry.lines
            if len(gaps := [cell for cell in line if not state.discs_of(index) >> cell & 1]) == 1
            and not state.occupied() >> gaps[0] & 1
            and not game.outcome
        }
        threats = threats_in(game)
        assert {(threat.cell, threat.player) for threat in threats} == expected
        assert all(bool(threat.parity) == geometry.gravity for threat in threats)
