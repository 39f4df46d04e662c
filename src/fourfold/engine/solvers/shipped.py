"""Plays from the proofs that come with Fourfold."""

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs import shipped_proof, shipped_proofs
from fourfold.proofs.positions import spent_positions
from fourfold.rules import Variant
from fourfold.rules.common import MAX_PLIES


class ShippedProof(Solver):
    """Answers for the winner only. A proof doesn't show that its wins are the shortest."""

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return settings.book and variant.full_name in shipped_proofs()

    def warm(self) -> None:
        self._proof = shipped_proof(self.variant.full_name)

    def clear(self) -> None:
        """A proof learns nothing, so there is nothing to forget."""

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        if game.turn is not self._proof.winner or spent_positions(game):
            return None
        entry = self._proof.entry(game.state)
        if entry and entry.plies <= min(MAX_PLIES - len(game.moves), budget.plies or MAX_PLIES):
            return Verdict(True, game.turn, entry.plies, entry.moves[0])
        return None
