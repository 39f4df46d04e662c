"""Proofs that a side cannot lose."""

from dataclasses import replace
from random import Random

import pytest

from fourfold import Game, Player
from fourfold.proofs import Proof, ProofError, read_proof, verify, write_proof
from tests.programs import ROOT

SAMPLE = ROOT / "tests/data/proof-3.proof"
FIRST, SECOND = Player


def holding(rules, moves, holder, strategy):
    """`strategy` maps further moves to the holder's answer."""
    proof = Proof(Game(rules, moves), None, 0, {}, {holder: {}})
    for further, answer in strategy.items():
        game = Game(rules, f"{moves} {further}")
        key, symmetry = proof.symmetries.least_image(game.state)
        [proof.holds[holder][key]] = proof.symmetries.to_image(
            symmetry, [game.variant.move_named[answer]]
        )
    return proof


def test_a_draw_is_read_checked_and_written_back_the_same(tmp_path):
    proof = read_proof(SAMPLE)
    assert (proof.game.rules, proof.winner, list(proof.holds)) == (
        "standard,size=4x4",
        None,
        [FIRST, SECOND],
    )
    assert verify(proof)[:2] == (0, proof.size)
    write_proof(proof, tmp_path / "copy.proof")
    assert read_proof(tmp_path / "copy.proof") == proof


@pytest.mark.parametrize("holder", Player)
def test_a_set_with_a_gap_is_rejected(holder):
    proof = read_proof(SAMPLE)
    for gap in Random(1).sample(sorted(proof.holds[holder]), 8):
        moves = {key: move for key, move in proof.holds[holder].items() if key != gap}
        with pytest.raises(ProofError, match=f"an entry is missing for {holder}"):
            verify(replace(proof, holds=proof.holds | {holder: moves}))


def test_one_sides_moves_prove_nothing_for_the_other():
    proof = read_proof(SAMPLE)
    with pytest.raises(ProofError, match="missing for second"):
        verify(replace(proof, holds={SECOND: proof.holds[FIRST]}))


@pytest.mark.parametrize(
    ("moves", "answer", "message"),
    [
        ("1 2 1 2 1", "7", "after 1 2 1 2 1 7 1, the game is lost for second"),
        ("1 2 1 2 1", "p1", "after 1 2 1 2 1, the move p1 is illegal for second"),
    ],
)
def test_a_fault_is_named_with_the_moves_that_lead_to_it(moves, answer, message):
    with pytest.raises(ProofError, match=message):
        verify(holding("pop-out", moves, SECOND, {"": answer}))


def test_a_third_occurrence_is_a_draw():
    assert verify(holding("pop-out", "1 2 p1 p2 1 2 p1", SECOND, {"": "p2"})).entries == 1
    with pytest.raises(ProofError, match="missing"):
        verify(holding("pop-out", "1 2 p1", SECOND, {"": "p2"}))


def test_a_proof_that_claims_nothing_is_rejected():
    with pytest.raises(ProofError, match="neither a winner nor"):
        verify(Proof(Game(), None, 0, {}))
