"""The solvers that apply to one variant, asked in turn."""

from dataclasses import replace

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.interface import Settings, Solver, solvers_for
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Move, Variant

_MOST_CHOOSING_SHARE = 0.6  # a move must be good even when no solver finds it
_LONGEST_LINE = 128


class SolverChain:
    """A solver is warmed only when its turn comes, so a book's answer waits for no compile."""

    def __init__(self, variant: Variant, settings: Settings) -> None:
        self.rules = type(variant), variant.full_name
        self.solvers = solvers_for(variant, settings)
        self._cold = list(self.solvers)

    def warm(self) -> None:
        while self._cold:
            self._cold[0].warm()
            del self._cold[0]

    def solve(self, game: Game, budget: Budget, at_once: bool = False) -> Verdict | None:
        """The sharpest proven verdict that any of them gives; `at_once`, with no search."""
        best = None
        for solver in self.solvers:
            if at_once and not solver.looks_up:
                continue
            self._prepare(solver, budget)
            verdict = solver.solve(game, budget.part(solver.share))
            if verdict and verdict.proven and (best is None or verdict.sharper_than(best)):
                best = verdict
                if best.exact or best.winner is None:
                    break
        return best and completed(best, budget.nodes)

    def choose(self, game: Game, budget: Budget) -> Move | None:
        pool = budget.part(_MOST_CHOOSING_SHARE)
        for solver in self.solvers:
            self._prepare(solver, pool)
            move = solver.choose(game, pool.part(solver.share))
            if move is not None:
                return move
        return None

    def with_line(self, game: Game, verdict: Verdict, budget: Budget) -> Verdict:
        """A proven verdict, with its line carried on as far as the solvers and the budget go."""
        game, line = game.copy(), list(verdict.line)
        game.extend(line)
        while not game.outcome and len(line) < _LONGEST_LINE and not budget.spent:
            reply = self.solve(game, budget.part(1))
            if reply is None or not reply.line:
                break
            game.extend(reply.line)
            line += reply.line
        return replace(verdict, line=tuple(line))

    def clear(self) -> None:
        for solver in self.solvers:
            if solver not in self._cold:
                solver.clear()

    def _prepare(self, solver: Solver, budget: Budget) -> None:
        if solver in self._cold:
            budget.excuse(solver.warm)
            self._cold.remove(solver)


def completed(verdict: Verdict, nodes: int) -> Verdict:
    """A verdict with its count of nodes, and with what a solver may leave out."""
    v = verdict
    if v.nodes == nodes and v.exact and v.line:
        return v
    exact = v.exact or (v.proven and v.winner is None)
    line = v.line or (() if v.move is None else (v.move,))
    return Verdict(v.proven, v.winner, v.plies, v.move, nodes, exact, v.estimate, line, v.depth)
