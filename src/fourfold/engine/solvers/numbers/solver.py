"""The proof-number search, as the engine sees it."""

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.depth.solvers import fits_retrograde
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.solvers.numbers.prover import Numbers, Prover
from fourfold.engine.solvers.numbers.search import HOPELESS
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs.positions import spent_positions, winning_move
from fourfold.rules import Move, State, Trait, Variant
from fourfold.rules.common import MAX_PLIES
from fourfold.rules.outcome import PLAYERS

_HISTORY_SHARE = 4  # the table for games with spent positions is this much smaller


def has_better_solver(variant: Variant, table_bytes: int) -> bool:
    """Whether a solver that was made for this game does more than proof numbers would."""
    return Trait.PLAIN_DROPS in variant.traits or fits_retrograde(variant, table_bytes)


class ProofNumberSolver(Solver):
    """Proves wins that are too long for deepening, but not that they are the shortest."""

    share = 0.5
    shortens = False

    def __init__(self, variant: Variant, settings: Settings) -> None:
        super().__init__(variant, settings)
        self._provers: dict[frozenset[State], Prover] = {}

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        guided = settings.guide_for is not None
        return guided and not has_better_solver(variant, settings.table_bytes)

    def warm(self) -> None:
        self._prover(frozenset())

    def clear(self) -> None:
        self._provers.clear()

    def choose(self, game: Game, budget: Budget) -> Move | None:
        """The loser's move is left to search: the longest bound need not be the longest defence."""
        verdict = self.solve(game, budget)
        return verdict.move if verdict and verdict.winner in (game.turn, None) else None

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        state = game.state
        if move := winning_move(self.variant, state):
            return Verdict(True, PLAYERS[state.turn], 1, move, exact=True)
        if budget.plies:
            return None  # a search to a fixed depth is the other solvers' work
        prover, holding = self._prover(spent_positions(game)), None
        # The two sides' wins race each other: the one that looks nearer gets the next turn.
        sides = {state.turn: Numbers(1, 1), 1 - state.turn: Numbers(1, 1)}
        while not budget.spent and (racing := [s for s in sides if sides[s].is_open]):
            attacker, *rivals = sorted(racing, key=lambda side: sides[side].proof)
            most_proof = 2 * sides[rivals[0]].proof if rivals else HOPELESS
            found = sides[attacker] = prover.explore(state, attacker, budget, most_proof)
            if not found.proof:
                in_time = found.plies < MAX_PLIES - len(game.moves)
                win = Verdict(True, PLAYERS[attacker], found.plies, prover.best_move(state))
                return win if in_time else None
            if not found.disproof:
                budget.report(f"{PLAYERS[attacker]} cannot win")
                holding = holding if attacker == state.turn else prover.best_move(state)
        drawn = not any(numbers.disproof for numbers in sides.values())
        return Verdict(True, move=holding, exact=True) if drawn else None

    def _prover(self, spent: frozenset[State]) -> Prover:
        """The one for games without spent positions is always kept."""
        if spent not in self._provers:
            assert self.settings.guide_for
            guide = self.settings.guide_for(self.variant)
            table_bytes = self.settings.table_bytes // 2 // (_HISTORY_SHARE if spent else 1)
            self._provers = {key: prover for key, prover in self._provers.items() if not key}
            self._provers[spent] = Prover(self.variant, guide, table_bytes, spent)
        return self._provers[spent]
