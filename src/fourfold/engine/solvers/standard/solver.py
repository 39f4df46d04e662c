"""The searcher as the engine sees it: games in, verdicts out."""

from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.solvers.standard.scores import plies_to_end
from fourfold.engine.solvers.standard.searcher import Searcher
from fourfold.engine.solvers.standard.shape import is_classic
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Grid, State, Trait, Variant
from fourfold.rules.outcome import PLAYERS


class StandardSolver(Solver):
    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return Trait.PLAIN_DROPS in variant.traits

    def always_answers(self, game: Game) -> bool:
        """The book holds only positions that play can reach."""
        has_book = self.settings.book and is_classic(self.variant)
        return has_book and game.states[0] == State()

    def warm(self) -> None:
        grid, settings = self.variant.rules.board, self.settings
        assert isinstance(grid, Grid)
        self._cell_count = grid.width * grid.height
        self._move_of_cell = [move for move in self.variant.moves for _ in range(grid.stride)]
        self._searcher = Searcher(grid, settings.table_bytes, settings.threads, settings.book)
        self._searcher.bounds(0, 0, Budget(Limit(nodes=1)))

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        own, other, turn, _, _, _ = game.state
        lowest, highest, cell = self._searcher.bounds(own, other, budget)
        exact = lowest == highest
        if lowest <= 0 <= highest and not exact:
            return None
        score = lowest if lowest > 0 else highest
        empties = self._cell_count - (own | other).bit_count()
        plies = plies_to_end(empties, score) if score else empties
        if budget.plies and plies > budget.plies:
            return None
        move = self._move_of_cell[cell]
        if not score:
            return Verdict(True, None, None, move, budget.nodes, True, None, (move,))
        winner = PLAYERS[turn ^ (score < 0)]
        return Verdict(True, winner, plies, move, budget.nodes, exact, None, (move,))

    def clear(self) -> None:
        self._searcher.clear()
