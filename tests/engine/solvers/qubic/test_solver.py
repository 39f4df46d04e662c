from random import Random

import pytest

from fourfold import Game
from fourfold.engine.solvers.qubic.solver import QubicProver
from fourfold.proofs import Proof, verify
from tests.engine.solvers.exhaustive import nodes, ready


@pytest.fixture
def prover():
    return ready(QubicProver, Game("qubic"))


def checked(prover, game, verdict, **options):
    proof = Proof(game, verdict.winner, verdict.plies, prover.strategist.entries)
    return verify(proof, **options).plies


def test_three_discs_in_a_clear_plane_win_by_threats_alone(prover):
    game = Game("qubic", "1a1 2b2 1d4 3c3 1a4 1b1")
    verdict = prover.solve(game, nodes())
    assert (verdict.winner, verdict.plies, verdict.exact) == ("first", 11, False)
    assert len(prover.strategist.entries) == 1
    assert checked(prover, game, verdict, every_reply=True) == 11


def test_a_win_that_needs_quiet_moves_is_proven_for_either_player_to_move(prover):
    game = Game("qubic", "1a1 2b2 1d4 3c3")
    verdict = prover.solve(game, nodes())
    assert verdict.winner == "first"
    assert checked(prover, game, verdict) == verdict.plies
    game.play(verdict.move)
    loss = prover.solve(game, nodes())
    assert (loss.winner, loss.plies) == ("first", verdict.plies - 1)


def test_every_claim_in_random_games_is_borne_out(prover):
    chance, winners = Random(1), set()
    for _ in range(40):
        game = Game("qubic")
        for _ in range(chance.randrange(12, 30)):
            game.play(chance.choice(game.legal_moves()))
            if game.outcome:
                game.undo()
        verdict = prover.solve(game, nodes(20_000))
        if verdict:
            assert checked(prover, game, verdict) <= verdict.plies
            winners.add((game.turn, verdict.winner))
    assert len(winners) >= 3


def test_two_threats_cannot_both_be_blocked(prover):
    verdict = prover.solve(Game("qubic", "1a2 4a1 1a3 4b3 1b1 3d2 1c1 2c4 1a1"), nodes())
    assert (verdict.winner, verdict.plies, verdict.exact) == ("first", 2, True)
    assert verdict.move in ("1a4", "1d1")


@pytest.mark.parametrize("most", [1, 500, 50_000])
def test_a_node_limit_holds(prover, most):
    budget = nodes(most)
    assert prover.solve(Game("qubic"), budget) is None
    assert budget.nodes == most
