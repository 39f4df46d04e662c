from copy import copy
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from fourfold import Game, Player
from fourfold.proofs import ProofError, shipped_proof, verify
from fourfold.rules import Grid
from tests.programs import run_python
from tests.proofs.small import open_three, proof_of


def test_a_sound_proof_is_accepted():
    assert verify(open_three())[:2] == (3, 1)


def test_a_proof_may_start_with_the_loser_to_move():
    assert verify(proof_of("standard", "3 3 4 4 5", 2, {})).plies == 2


@pytest.mark.parametrize(
    ("moves", "plies", "strategy", "message"),
    [
        ("3 3 4 4", 3, {}, "after 3 3 4 4, an entry is missing"),
        ("", 3, {}, "at the start, an entry is missing"),
        ("3 3 4 4", 3, {"": (3, "7")}, "after 3 3 4 4 7 1, an entry is missing"),
        ("3 3 4 4", 3, {"": (3, "p1")}, "after 3 3 4 4, the move p1 is illegal"),
        ("3 3 4 4", 3, {"": (3, "draw")}, "the move draw is illegal"),
        ("3 3 4 4", 2, {"": (3, "5")}, "the proof claims 2 plies, but a defence lasts 3"),
        ("3 3 4 4", 3, {"": (1, "5")}, "the entry claims 1 plies, but a defence lasts 3"),
        ("3 3 4 4", 251, {"": (3, "5")}, "at most 250 plies"),
        ("3 1 4 1 7 1", 3, {"": (3, "5")}, "after 3 1 4 1 7 1 5 1, the game is lost"),
        ("4 4 1 5 1 6 5 7", 3, {"": (3, "p4")}, "p4, the game is lost"),
        ("1 2 1 2 1 2 1", 1, {}, "a game that is over"),
    ],
)
def test_a_fault_is_named_with_the_moves_that_lead_to_it(moves, plies, strategy, message):
    with pytest.raises(ProofError, match=message):
        verify(proof_of("pop-out", moves, plies, strategy))


def test_the_wrong_winner_is_rejected():
    with pytest.raises(ProofError, match="missing"):
        verify(replace(open_three(), winner=Player.SECOND))


class Standstill(NamedTuple):
    """A game in which nothing ever happens."""

    board: Grid

    def moves(self, state):
        return self.board.floor

    def play(self, state, move):
        return state.passed()


def test_a_circle_is_rejected():
    variant = copy(Game("pop-out").variant)
    variant.rules = Standstill(variant.rules.board)
    with pytest.raises(ProofError, match="after 4 1, the strategy is circular"):
        verify(proof_of(variant, "", 9, {"": (9, "4")}))


def test_a_defence_by_repetition_is_seen():
    history = "3 3 4 4 5 1 7 p1 p7 1 p5 p1"
    with pytest.raises(ProofError, match="p1 5, the game is drawn by repetition"):
        verify(proof_of("pop-out", history, 3, {"": (3, "5")}))
    assert verify(proof_of("pop-out", history, 3, {"": (3, "2")})).plies == 3


def test_plans_count_only_where_positions_cannot_repeat():
    moves = "1a1 2b2 1d4 3c3 1a4 1b1"
    with pytest.raises(ProofError, match="missing"):
        verify(proof_of("pop-out", "3 3 4 4", 9, {"": (9, "7 5 2 6")}))
    with pytest.raises(ProofError, match="the plan has run out"):
        verify(proof_of("qubic", moves, 9, {"": (9, "1a2 4d1")}))


def test_the_shipped_pop_out_proof_holds_without_numba():
    check = """
import sys
from fourfold.proofs import shipped_proof, verify
proof = shipped_proof("pop-out")
verified = verify(proof)
assert verified.entries == len(proof.entries)
assert not {"numba", "numpy", "fourfold.engine"} & set(sys.modules)
print(repr(proof.game), proof.winner, verified.plies)
"""
    assert run_python("-c", check).stdout.strip() == "Game('pop-out', '') first 25"


def test_any_entry_taken_from_a_proof_is_missed():
    whole = _part_of(shipped_proof("pop-out"), Random(1), most=11)
    used = {}
    for key in _reached(whole):
        used[key] = whole.entries[key]
    assert verify(replace(whole, entries=used)).entries == len(used) > 3
    for key in used:
        with pytest.raises(ProofError, match="missing"):
            verify(replace(whole, entries={k: e for k, e in used.items() if k != key}))


def test_the_shipped_power_up_proof_holds():
    proof = shipped_proof("power-up")
    assert (proof.game, proof.winner) == (Game("power-up"), "first")
    assert verify(proof)[:2] == (proof.plies, len(proof.entries))


def test_a_plan_that_should_win_within_the_turn_is_checked():
    with pytest.raises(ProofError, match=r"run out|illegal|lost"):
        verify(proof_of("power-up", "1 7", 5, {"": (5, "2 double3 4")}))


@pytest.mark.parametrize("rules", ["qubic", "spider"])
def test_parts_of_a_large_shipped_proof_hold_with_and_without_the_shortcut(rules):
    chance, proof = Random(2), shipped_proof(rules)
    assert (proof.game, proof.winner) == (Game(rules), "first")
    for _ in range(5):
        part = _part_of(proof, chance, most=27)
        assert verify(part).plies <= part.plies
    part = _part_of(proof, chance, most=19)
    quick, slow = verify(part), verify(part, every_reply=True)
    assert quick[:2] == slow[:2]
    assert quick.positions < slow.positions


def _longest_replies(proof, game):
    """The replies that lead to an entry, with its plies."""
    for move in game.legal_moves():
        if entry := proof.entry(game.variant.rules.play(game.state, move.bit)):
            yield entry.plies, move


def _part_of(proof, chance, most):
    """The proof of a position within it, reached by stubborn defence."""
    game = proof.game.copy()
    while (entry := proof.entry(game.state)).plies > most:
        game.play(entry.moves[0])
        replies = sorted(_longest_replies(proof, game))[-2:]
        if not replies:
            game.undo()
            break
        game.play(chance.choice(replies)[1])
    return replace(proof, game=game, plies=entry.plies)


def _reached(proof):
    game = proof.game
    if entry := proof.entry(game.state):
        yield proof.symmetries.least_image(game.state)[0]
        game.play(entry.moves[0])
        for _, move in list(_longest_replies(proof, game)):
            game.play(move)
            yield from _reached(proof)
            game.undo()
        game.undo()
