"""Which tactics prove which games."""

from typing import cast

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.depth.deepening import DeepeningSolver
from fourfold.engine.solvers.depth.general import GeneralTactics, GridRules, cell_maps
from fourfold.engine.solvers.depth.pop_out import PopOutTactics
from fourfold.engine.solvers.depth.search import DEEPEST, Tactics
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.solvers.retrograde import Retrograde
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs.positions import legal_moves, spent_positions
from fourfold.rules import DRAW, Grid, State, Trait, Variant

_SHORT_WIN_NODES = 200_000  # spent on rising depths, before a search to the end of the game
_MOST_EMPTY_CELLS = 42  # with more, the end is out of reach, and rising depths are all there is


def fits_retrograde(variant: Variant, table_bytes: int) -> bool:
    """Whether all the game's positions can be listed in half of such a table."""
    only_discs = bool(variant.traits & {Trait.OWN_POPS, Trait.CLEARING_ROWS})
    return only_discs and 1 << variant.rules.board.bit_count() <= table_bytes // 2


class FiniteSolver(DeepeningSolver):
    """Any game that cannot repeat. A search to its end proves draws too."""

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        has_own_solver = Trait.PLAIN_DROPS in variant.traits
        return isinstance(variant.rules.board, Grid) and not (variant.repeats or has_own_solver)

    def tactics(self, symmetric: bool) -> Tactics:
        traits, maps = self.variant.traits, cell_maps(self.variant, symmetric)
        return GeneralTactics(maps, Trait.LINES_LOSE not in traits, Trait.ONLY_FILLS in traits)

    def next_depth(self, state: State, least: int, budget: Budget) -> int:
        empty = len(self.variant.geometry.cells) - state.occupied().bit_count()
        return DEEPEST if budget.nodes > _SHORT_WIN_NODES and empty <= _MOST_EMPTY_CELLS else least


class RepeatingSolver(DeepeningSolver):
    """Proves wins by depth. Where all positions fit in half the table, it proves draws too."""

    def __init__(self, variant: Variant, settings: Settings) -> None:
        super().__init__(variant, settings)
        self._rules = cast(GridRules, variant.rules)
        self._small = fits_retrograde(variant, settings.table_bytes)
        self._retrograde: Retrograde | None = None

    def warm(self) -> None:
        super().warm()
        # An engine with a small table warms the cache for those with the usual one too.
        if self._small or fits_retrograde(self.variant, Settings().table_bytes):
            Retrograde.warm(self._rules)

    def clear(self) -> None:
        super().clear()
        self._retrograde = None

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        if not self._small or budget.plies:
            return super().solve(game, budget)
        if verdict := super().solve(game, budget.part(0.5, _SHORT_WIN_NODES)):
            return verdict
        state, spent, values = game.state, spent_positions(game), self._retrograde
        if values is None or values.spent != spent or not values.covers(state):
            values = self._retrograde = Retrograde(self._rules, state, spent)
        if not values.finish(budget):
            return None
        moves = {
            values.result(self._rules.play(state, move.bit)): move
            for move in legal_moves(self.variant, state)
        }
        if DRAW in moves and state.turn not in moves:
            return Verdict(True, move=moves[DRAW], exact=True)
        return super().solve(game, budget)


class PopOutProver(RepeatingSolver):
    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return Trait.OWN_POPS in variant.traits

    def tactics(self, symmetric: bool) -> Tactics:
        width = self.variant.geometry.width
        middle = sum(map(self.variant.column_cells, range(width // 3, width - width // 3)))
        return PopOutTactics(symmetric, middle)


class RowtrisProver(RepeatingSolver):
    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return Trait.CLEARING_ROWS in variant.traits

    def tactics(self, symmetric: bool) -> Tactics:
        return GeneralTactics(cell_maps(self.variant, symmetric), True, False)
