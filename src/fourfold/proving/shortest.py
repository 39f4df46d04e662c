"""Writes a strategy by asking the engine at every position, so its wins are the shortest."""

import math
from dataclasses import replace

from fourfold.engine.budget import Budget
from fourfold.engine.engine import Engine, Reporter
from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs import Entry, Proof
from fourfold.proofs.positions import winning_move
from fourfold.proofs.proof import LONGEST_WIN, MOST_ENTRIES
from fourfold.proving.errors import NotProvenError
from fourfold.rules import Move


class ShortestWriter:
    """Follows the engine's move for the winner, and every move for the loser."""

    def __init__(self, game: Game, engine: Engine, budget: Budget) -> None:
        self._game, self._engine, self._budget = game, engine, budget

    def verdict(self) -> Verdict:
        verdict = self._solve(lambda progress: self._budget.report(progress.note))
        if verdict is None or not verdict.proven:
            raise NotProvenError("not proven within the limit")
        return verdict

    def proof(self, verdict: Verdict) -> Proof:
        winner, plies = verdict.winner, verdict.plies or 0
        if plies > LONGEST_WIN:
            raise NotProvenError(f"{verdict}, and a proof holds at most {LONGEST_WIN}")
        self._proof = Proof(self._game.copy(), winner, plies, {})
        return replace(self._proof, plies=self._plies_to_win())

    def _solve(self, progress: Reporter | None = None) -> Verdict | None:
        budget = self._budget
        if budget.spent:
            return None
        seconds, nodes = max(budget.seconds_left, 1e-6), budget.nodes_left
        limit = Limit(seconds if seconds < math.inf else None, nodes, budget.plies)
        verdict = self._engine.solve(self._game, limit, stop=budget.stop, progress=progress)
        budget.spend(verdict.nodes)
        return verdict

    def _plies_to_win(self) -> int:
        game, proof = self._game, self._proof
        if game.outcome:
            if game.outcome.winner is not proof.winner:
                raise NotProvenError("the wins that were found are not the shortest, and repeat")
            return 0
        if game.turn is not proof.winner:
            return max(map(self._after, game.legal_moves()))
        if winning_move(game.variant, game.state):
            return 1
        key, symmetry = proof.symmetries.least_image(game.state)
        if key not in proof.entries:
            if len(proof.entries) >= MOST_ENTRIES:
                raise NotProvenError(f"the strategy has more than {MOST_ENTRIES:,} entries")
            verdict = self._solve()
            if verdict is None or verdict.winner is not proof.winner or verdict.move is None:
                raise NotProvenError(
                    f"{proof.winner} wins, but the limit came after {len(proof.entries):,} "
                    "entries of the strategy"
                )
            moves = proof.symmetries.to_image(symmetry, [verdict.move])
            proof.entries[key] = Entry(self._after(verdict.move), moves)
            self._budget.report(f"{proof.winner} wins; {len(proof.entries):,} entries")
        return proof.entries[key].plies

    def _after(self, move: Move) -> int:
        self._game.play(move)
        plies = 1 + self._plies_to_win()
        self._game.undo()
        return plies
