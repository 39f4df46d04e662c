"""The proof-number search against exhaustive values, and against the plain checker."""

from random import Random

import pytest

from fourfold import Engine, Game, Limit, prove
from fourfold.engine.engine import guide_for
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.solvers.numbers.prover import Prover
from fourfold.engine.solvers.numbers.solver import ProofNumberSolver
from fourfold.proofs import verify
from tests.engine.solvers.exhaustive import all_values, best_value, move_values, nodes, values_of
from tests.engine.solvers.test_solvers import random_game


def solver_for(rules, guide_for=guide_for):
    settings = Settings(book=False, table_bytes=4 << 20, guide_for=guide_for)
    return ProofNumberSolver(Game(rules).variant, settings)


def assert_sound(verdict, game, values):
    """The right winner, a distance that isn't too short, and a move that keeps to both."""
    winner, plies = best_value(game, values)
    assert verdict.winner == winner, game
    assert (verdict.plies or 0) >= (plies or 0), game
    winner_after, plies_after = move_values(game, values)[verdict.move]
    assert winner_after == winner, game
    assert (verdict.plies or 0) >= (plies_after or 0), game


@pytest.mark.parametrize("rules", ["anti,size=4x4", "pop-out,size=4x4,line=3"])
def test_small_boards_have_their_exhaustive_values(rules):
    chance, solver, winners = Random(1), solver_for(rules), set()
    for _ in range(60):
        game = Game(rules, start=random_game(rules, chance.randrange(12), chance).position)
        verdict = solver.solve(game, nodes(100_000))
        if verdict or best_value(game, values_of(rules))[0]:  # a draw by circles is never shown
            assert_sound(verdict, game, values_of(rules))
            winners.add(verdict.winner)
    assert {"first", "second"} <= winners


def test_turns_of_two_plies_have_their_exhaustive_values():
    chance, solver, checked = Random(3), solver_for("power-up,size=4x4"), 0
    while checked < 8:
        game = random_game("power-up,size=4x4", chance.randrange(9, 16), chance)
        if (game.state.memo & 255).bit_count() >= 7 and game.state.occupied().bit_count() >= 10:
            values = all_values(game.variant.rules, game.state)
            assert_sound(solver.solve(game, nodes()), game, values)
            checked += 1


def test_chains_that_open_cells_have_their_exhaustive_values():
    chance, solver, winners = Random(2), solver_for("spider,size=5x4"), set()
    for _ in range(12):
        game = random_game("spider,size=5x4", 12, chance)
        verdict = solver.solve(game, nodes())
        assert_sound(verdict, game, all_values(game.variant.rules, game.state))
        winners.add(verdict.winner)
    assert winners == {"first", "second", None}


def test_spent_positions_are_draws_on_arrival():
    rules, chance, changed = "pop-out,size=4x4,line=3", Random(5), 0
    for _ in range(3):
        game = random_game(rules, 3, chance)
        while best_value(game, values_of(rules))[0] != game.turn or len(game.legal_moves()) < 5:
            game = random_game(rules, 4, chance)
        variant, value = game.variant, best_value(game, values_of(rules))
        best = [m for m, v in move_values(game, values_of(rules)).items() if v[0] == value[0]]
        spent = frozenset(variant.rules.play(game.state, move.bit) for move in best)
        if all(state.result < 0 for state in spent):
            prover = Prover(variant, guide_for(variant), 1 << 20, spent)
            assert prover.explore(game.state, game.state.turn, nodes(50_000)).proof
            changed += 1
    assert changed


def test_a_guide_that_is_always_wrong_changes_no_result():
    def contrary(variant):
        guide = guide_for(variant)
        written = type(guide.written)(*(-weight for weight in guide.written))
        return guide._replace(
            written=written, net=guide.net._replace(weights=guide.net.weights[:0])
        )

    rules, chance = "pop-out,size=4x4,line=3", Random(7)
    solver = solver_for(rules, contrary)
    for plies in range(8):
        game = Game(rules, start=random_game(rules, plies, chance).position)
        assert_sound(solver.solve(game, nodes()), game, values_of(rules))


def test_three_discs_in_a_clear_plane_of_qubic_win_by_threats_alone():
    proof = prove(Game("qubic", "1a1 2b2 1d4 3c3 1a4 1b1"))
    assert (proof.winner, len(proof.entries)) == ("first", 1)
    assert verify(proof, every_reply=True).plies == 11


def test_every_claim_in_random_games_of_qubic_is_borne_out():
    chance, solver, winners = Random(1), solver_for("qubic"), set()
    for _ in range(30):
        game = random_game("qubic", chance.randrange(12, 30), chance)
        if verdict := solver.solve(game, nodes(20_000)):
            proof = prove(game, table_mb=1)
            assert (proof.winner, verify(proof).plies) == (verdict.winner, proof.plies)
            winners.add((game.turn, verdict.winner))
    assert len(winners) >= 3


def test_two_threats_cannot_both_be_blocked():
    verdict = Engine().solve(Game("qubic", "1a2 4a1 1a3 4b3 1b1 3d2 1c1 2c4 1a1"))
    assert (verdict.winner, verdict.plies, verdict.exact) == ("first", 2, True)


@pytest.mark.parametrize("most", [1, 500, 50_000])
def test_a_node_limit_holds(most):
    budget = nodes(most)
    assert solver_for("qubic").solve(Game("qubic"), budget) is None
    assert budget.nodes == most


def test_a_long_win_is_within_and_a_short_one_is_exact():
    engine = Engine(book=False)
    long = engine.solve(Game("pop-out", "3 3"), Limit(nodes=1_500_000))
    assert (long.winner, long.exact) == ("first", False)
    short = engine.solve(Game("pop-out", "4 4 3 3"))
    assert (short.winner, short.plies, short.exact) == ("first", 3, True)


def test_following_its_moves_wins_where_positions_repeat():
    game, solver, chance = Game("pop-out", "4 1"), solver_for("pop-out"), Random(1)
    promised = solver.solve(game, nodes()).plies + len(game.moves)
    while not game.outcome:
        pops = [move for move in game.legal_moves() if move.startswith("p")]
        game.play(solver.choose(game, nodes()) or chance.choice(pops or game.legal_moves()))
    assert game.outcome.winner == "first"
    assert len(game.moves) <= promised
