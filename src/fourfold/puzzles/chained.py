"""Finds only defences where threats force, and self-play therefore meets almost none.

A player who can make threats of their own always has several ways to put off a loss. So very many
quick games are sifted, by the search for chains of threats, for the few positions without.
"""

from collections.abc import Iterator
from random import Random

from fourfold.engine.solvers.numbers.chains import TAKEN, Chains, chains_for, shortest_chain
from fourfold.game import Game
from fourfold.puzzles.tactician import centrality
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.errors import FourfoldError

_STEPS = 2_000


def sift(variant: Variant, chance: Random, games: int, longest: int) -> Iterator[Game]:
    """Positions in which all moves but one lose to a chain of at most `longest` moves."""
    chains, rules, board = chains_for(variant), variant.rules, variant.rules.board
    if not isinstance(chains, Chains):
        raise FourfoldError(f"{variant.title} has no chains of threats to defend against")
    search = shortest_chain.entry_for(rules, chains, variant.start(), _STEPS)
    weights = centrality(variant)

    def chain_length(state: State) -> int:
        chains.notes[TAKEN] = 0
        return (search(rules, chains, state, _STEPS) + 1) // 2 if state.result == ONGOING else 0

    def has_one_defence(state: State, moves: list[Move]) -> bool:
        holding = 0
        for move in moves:
            length = chain_length(rules.play(state, move.bit))
            holding += not length
            if holding > 1 or length > longest:
                return False
        return holding == 1

    for _ in range(games):
        state, played = variant.start(), list[Move]()
        while state.result == ONGOING and not chain_length(state):
            legal = rules.moves(state)
            blocks = board.threats(state.other, legal)
            moves = [move for move in variant.moves if move.bit & (blocks or legal)]
            threatened = not blocks and chain_length(state.passed())
            if threatened and has_one_defence(state, moves):
                yield Game(variant, played)
                break
            if threatened:
                moves = [m for m in moves if not chain_length(rules.play(state, m.bit))] or moves
            played += chance.choices(moves, [weights[move] for move in moves])
            state = rules.play(state, played[-1].bit)
