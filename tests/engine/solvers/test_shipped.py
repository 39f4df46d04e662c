from random import Random

import pytest

from fourfold import Engine, Game, Limit
from fourfold.engine.search.searcher import Root
from fourfold.engine.solvers.shipped import ShippedProof
from fourfold.proofs import shipped_proof
from fourfold.proofs.positions import winning_move
from tests.engine.solvers.exhaustive import nodes, ready


def stubborn(game, proof, chance):
    """Mostly a reply that the proof needs an entry for, and the longer the likelier."""
    rules, moves = game.variant.rules, game.legal_moves()
    entries = (proof.entry(rules.play(game.state, move.bit)) for move in moves)
    return chance.choices(moves, [entry.plies**3 if entry else 1 for entry in entries])[0]


@pytest.mark.parametrize(
    ("rules", "games"), [("pop-out", 60), ("qubic", 12), ("spider", 12), ("power-up", 30)]
)
def test_best_always_wins_moving_first_and_needs_little_search(rules, games):
    engine, proof, chance = Engine(), shipped_proof(rules), Random(1)
    for seed in range(games):
        game = Game(rules)
        while not game.outcome:
            if game.turn == "first":
                game.play(engine.choose(game, "best", seed, limit=Limit(nodes=1_000_000)))
            else:
                game.play(stubborn(game, proof, chance))
        assert game.outcome.winner == "first", game
        assert len(game.moves) <= proof.plies


@pytest.mark.parametrize("rules", ["spider", "power-up", "qubic"])
def test_the_proof_and_its_plans_answer_every_defence_with_no_search(rules):
    proof, chance = shipped_proof(rules), Random(3)
    solver = ready(ShippedProof, proof.game)
    for _ in range(25):
        game = Game(rules)
        while not game.outcome:
            if game.turn == "first":
                game.play(winning_move(game.variant, game.state) or solver.choose(game, nodes()))
            else:
                game.play(Root(game).lone_move() or chance.choice(game.legal_moves()))
        assert game.outcome.winner == "first", game


def test_a_shipped_proof_is_a_book_and_claims_no_exact_distance():
    verdict = Engine().solve(Game("pop-out"), Limit(nodes=100))
    assert (verdict.winner, verdict.plies, verdict.exact, verdict.move) == ("first", 25, False, "4")
    assert not Engine(book=False).solve(Game("pop-out"), Limit(nodes=100)).proven


def test_a_sample_of_the_pop_out_proof_agrees_with_search():
    engine, proof, chance = Engine(book=False), shipped_proof("pop-out"), Random(2)
    for _ in range(10):
        game = Game("pop-out")
        while entry := proof.entry(game.state):
            if entry.plies <= 15:
                assert engine.solve(game, Limit(nodes=1_000_000)).plies == entry.plies
            game.play(entry.moves[0])
            game.play(stubborn(game, proof, chance))


@pytest.mark.parametrize(
    ("rules", "moves", "plies"), [("pop-out", "4", 24), ("qubic", "4d4", 46), ("qubic", "1a1", 46)]
)
def test_a_proof_answers_with_the_loser_to_move(rules, moves, plies):
    played = Game(rules, moves)
    for game in (played, Game(rules, start=played.position)):
        verdict = Engine().solve(game, Limit(nodes=100))
        assert (verdict.winner, verdict.plies, verdict.exact) == ("first", plies, False)
        assert verdict.move in game.legal_moves()


def test_a_proof_answers_in_an_analysis_and_only_for_the_moves_that_it_covers():
    verdicts = Engine().analyse(Game("pop-out"), Limit(nodes=100))
    assert {move: v.plies for move, v in verdicts.items() if v.proven} == {"4": 25}


def test_a_proof_is_not_read_with_the_turn_reversed():
    assert not Engine().solve(Game("pop-out", start="7/7/7/7/7/3r3 r"), Limit(nodes=100)).proven
