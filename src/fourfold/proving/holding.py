"""Writes the moves by which a side cannot lose."""

from collections.abc import Callable

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.numbers.prover import Prover
from fourfold.engine.solvers.retrograde import Retrograde
from fourfold.engine.solvers.standard.searcher import Searcher
from fourfold.proofs import Proof
from fourfold.proofs.positions import Key, legal_moves, spent_positions
from fourfold.proofs.proof import MOST_ENTRIES
from fourfold.proving.errors import NotProvenError
from fourfold.rules import ONGOING, Move, Player, State, Variant
from fourfold.rules.outcome import PLAYERS

# For a state in which the mover cannot lose, a move that keeps it so; None if the budget ends.
Adviser = Callable[[State], Move | None]


def write_holding(proof: Proof, holder: Player, adviser: Adviser, budget: Budget) -> None:
    """Add the holder's moves to the proof. One that leads back into the set keeps it small."""
    variant, symmetries, side = proof.game.variant, proof.symmetries, PLAYERS.index(holder)
    spent, moves = spent_positions(proof.game), proof.holds.setdefault(holder, {})
    seen: set[tuple[Key, int]] = set()

    def is_safe(state: State) -> bool:
        if state.result != ONGOING:
            return state.result != 1 - side
        return state in spent or (symmetries.least_image(state)[0], state.turn) in seen

    waiting = [proof.game.state]
    while waiting:
        state = waiting.pop()
        key, symmetry = symmetries.least_image(state)
        if (key, state.turn) in seen:
            continue
        seen.add((key, state.turn))
        after = {move: variant.rules.play(state, move.bit) for move in legal_moves(variant, state)}
        if state.turn == side:
            move = next((move for move in after if is_safe(after[move])), None) or adviser(state)
            if move is None or budget.spent:
                raise NotProvenError(
                    f"{holder} cannot lose, but the limit came after {proof.size:,} entries"
                )
            [moves[key]] = symmetries.to_image(symmetry, [move])
            if proof.size > MOST_ENTRIES:
                raise NotProvenError(
                    f"{holder} cannot lose, but that takes more than {MOST_ENTRIES:,} entries"
                )
            budget.report(f"{holder} cannot lose: {proof.size:,} entries")
            after = {move: after[move]}
        waiting += (end for end in after.values() if end.result == ONGOING and end not in spent)


def by_proof_numbers(prover: Prover, budget: Budget) -> Adviser:
    def advise(state: State) -> Move | None:
        numbers = prover.explore(state, 1 - state.turn, budget)
        return None if numbers.disproof else prover.best_move(state)

    return advise


def by_retrograde(variant: Variant, values: Retrograde, budget: Budget) -> Adviser:
    def advise(state: State) -> Move | None:
        def merit(move: Move) -> tuple[bool, bool, int]:
            after = variant.rules.play(state, move.bit)
            result = values.result(after)
            # Boards with few discs are few, so play that keeps to them soon comes round.
            return result != 1 - state.turn, result == state.turn, -after.occupied().bit_count()

        return max(legal_moves(variant, state), key=merit) if values.finish(budget) else None

    return advise


def by_standard_solver(variant: Variant, searcher: Searcher, budget: Budget) -> Adviser:
    def advise(state: State) -> Move | None:
        lowest, _, cell = searcher.bounds(state.own, state.other, budget)
        return variant.moves[variant.geometry.cells[cell].column] if lowest >= 0 else None

    return advise
