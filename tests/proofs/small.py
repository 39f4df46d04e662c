"""Proofs that are small enough to read."""

from fourfold import Game, Player
from fourfold.proofs import Entry, Proof


def proof_of(rules, moves, plies, strategy, winner="first"):
    """`strategy` maps further moves to the plies and moves of that position's entry."""
    proof = Proof(Game(rules, moves), Player(winner), plies, {})
    for further, (within, answer) in strategy.items():
        game = Game(rules, f"{moves} {further}")
        key, symmetry = proof.symmetries.least_image(game.state)
        answer = [game.variant.move_named[name] for name in answer.split()]
        proof.entries[key] = Entry(within, proof.symmetries.to_image(symmetry, answer))
    return proof


def open_three(rules="pop-out"):
    """. . O O . . .
    . . X X . . .    Red makes three with both ends open.
    """
    return proof_of(rules, "3 3 4 4", 3, {"": (3, "5")})
