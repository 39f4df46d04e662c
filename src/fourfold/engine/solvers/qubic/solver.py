"""Qubic's prover, as the engine sees it."""

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.depth.deepening import OutOfBudgetError
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.solvers.qubic.strategy import Strategist
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs.positions import winning_move
from fourfold.rules import Trait, Variant
from fourfold.rules.outcome import PLAYERS

_BYTES_A_POSITION = 500


class QubicProver(Solver):
    """Proves wins, but not that they are the shortest, and never a draw."""

    share = 0.7

    def __init__(self, variant: Variant, settings: Settings) -> None:
        super().__init__(variant, settings)
        self._strategist: Strategist | None = None

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return Trait.OPEN_CUBE in variant.traits

    @property
    def strategist(self) -> Strategist:
        if self._strategist is None:
            self._strategist = Strategist(self.variant)
        return self._strategist

    def warm(self) -> None:
        self.strategist.warm()

    def clear(self) -> None:
        self._strategist = None

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        state = game.state
        if move := winning_move(self.variant, state):
            return Verdict(True, PLAYERS[state.turn], 1, move, exact=True)
        if budget.plies:
            return None  # a search to a fixed depth is the general search's work
        if len(self.strategist) * _BYTES_A_POSITION > self.settings.table_bytes:
            self.clear()
        try:
            found = self.strategist.solve(state.own, state.other, budget)
        except OutOfBudgetError:
            return None
        if found is None:
            return None
        wins, plies, bit = found
        winner = PLAYERS[state.turn if wins else 1 - state.turn]
        # A win in four plies or five can only be a sequence, and the shortest of those is found.
        return Verdict(True, winner, plies, self.variant.move_of_bit[bit], exact=plies <= 5)
