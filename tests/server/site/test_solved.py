"""The page of what is proven."""

import pytest

from fourfold import Game
from fourfold.notation import read_rules
from fourfold.proofs import shipped_proof, shipped_proofs
from fourfold.variants.standard import Standard
from tests.server.forked import ForkedServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("site") / "games.db") as live:
        yield live


@pytest.mark.parametrize("name", shipped_proofs())
def test_a_games_claim_is_its_shipped_proofs(name):
    known, proof = read_rules(name).known, shipped_proof(name)
    assert known.first_wins == (proof.winner == "first")
    assert f"within {proof.plies} moves" in known.text


def test_a_changed_game_does_not_inherit_the_claim():
    class Changed(Standard):
        name = "changed"

    assert Standard.known.first_wins
    assert Changed.known is None


def test_a_visitor_goes_from_the_rules_to_a_game_against_the_proof(visit):
    visitor = visit("/rules/pop-out")
    visitor.follow("Try to beat the proof")
    visitor.sees("#five-in-a-row", "Red cannot force a win")
    assert not visitor.overflows()
    visitor.press("Try to beat the proof of Pop Out")
    visitor.sees_plies(1)
    visitor.awaits_turn()
    visitor.play("4")
    visitor.sees_plies(3)
    answer = shipped_proof("pop-out").entry(Game("pop-out", "4 4").state).moves[0]
    assert visitor.moves() == ["4", "4", answer]
