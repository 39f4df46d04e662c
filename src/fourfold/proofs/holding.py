"""Checks that a side cannot lose, by playing its moves against everything that the other can do.

The positions that come up form a closed set with no loss in it. Play may go round in circles there
for ever: the rules call that a draw.
"""

from collections.abc import Callable
from typing import NoReturn

from fourfold.proofs.positions import Key, legal_moves, spent_positions
from fourfold.proofs.proof import Proof, ProofError
from fourfold.rules import ONGOING, Move, Player, State
from fourfold.rules.outcome import PLAYERS

Path = tuple["Path", Move] | None  # the moves so far, the last one outermost


def check_holding(proof: Proof, progress: Callable[[int], object] | None) -> tuple[int, int]:
    """Raises ProofError unless each side holds. Counts the entries used and the positions seen."""
    if not proof.holds:
        raise ProofError("the proof names neither a winner nor a side that cannot lose")
    variant, symmetries, spent = proof.game.variant, proof.symmetries, spent_positions(proof.game)
    used = positions = 0
    for holder, moves in proof.holds.items():
        side = PLAYERS.index(holder)
        seen: set[tuple[Key, int]] = set()
        waiting: list[tuple[State, Path]] = [(proof.game.state, None)]
        while waiting:
            state, path = waiting.pop()
            key, symmetry = symmetries.least_image(state)
            if (key, state.turn) in seen:
                continue
            seen.add((key, state.turn))
            tries = tuple(legal_moves(variant, state))
            if state.turn == side:
                if key not in moves:
                    _reject(proof, holder, path, "an entry is missing")
                [move] = symmetries.from_image(symmetry, [moves[key]])
                if move not in tries:
                    _reject(proof, holder, path, f"the move {move} is illegal")
                tries, used = (move,), used + 1
                if progress:
                    progress(used)
            for move in tries:
                after = variant.rules.play(state, move.bit)
                if after.result == 1 - side:
                    _reject(proof, holder, (path, move), "the game is lost")
                if after.result == ONGOING and after not in spent:
                    waiting.append((after, (path, move)))
        positions += len(seen)
    return used, positions


def _reject(proof: Proof, holder: Player, path: Path, cause: str) -> NoReturn:
    backward = []
    while path:
        path, move = path
        backward.append(move)
    moves = " ".join([*proof.game.moves, *reversed(backward)])
    raise ProofError(f"{f'after {moves}' if moves else 'at the start'}, {cause} for {holder}")
