"""The solvers that apply to one variant, asked in turn."""

from dataclasses import replace

from fourfold.engine.budget import NO_BOUND, Budget
from fourfold.engine.solvers.interface import Settings, Solver, solvers_for
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Move, Player, Variant

_MOST_CHOOSING_SHARE = 0.6  # a move must be good even when no solver finds it
_FIRST_LOOK_SHARE = 0.2
_LONGEST_LINE = 128


class SolverChain:
    """A solver is warmed only when its turn comes, so a book's answer waits for no compile."""

    def __init__(self, variant: Variant, settings: Settings) -> None:
        self.rules = type(variant), variant.full_name
        self.solvers = solvers_for(variant, settings)
        self._cold = list(self.solvers)
        # Each solver with its share of what is left, and its most nodes.
        self._turns = [(s, s.share, NO_BOUND) for s in self.solvers]
        for place, solver in enumerate(self.solvers):
            if not solver.shortens:
                later = (s for s in self.solvers[place:] if s.first_look)
                self._turns[place:place] = [(s, _FIRST_LOOK_SHARE, s.first_look) for s in later]
                break

    def warm(self) -> None:
        while self._cold:
            self._cold[0].warm()
            del self._cold[0]

    def solve(self, game: Game, budget: Budget, at_once: bool = False) -> Verdict | None:
        """The sharpest proven verdict that any of them gives; `at_once`, with no search."""
        best = None
        for solver, share, most_nodes in self._turns:
            if (at_once and not solver.looks_up) or (best and not solver.shortens):
                continue
            self._prepare(solver, budget)
            verdict = solver.solve(game, budget.part(share, most_nodes))
            if verdict and verdict.proven and (best is None or verdict.sharper_than(best)):
                best = verdict
                if best.exact or best.winner is None:
                    break
        return best and completed(best, budget.nodes)

    def choose(self, game: Game, budget: Budget) -> Move | None:
        pool = budget.part(_MOST_CHOOSING_SHARE)
        for solver, share, most_nodes in self._turns:
            self._prepare(solver, pool)
            move = solver.choose(game, pool.part(share, most_nodes))
            if move is not None:
                return move
        return None

    def estimate(self, game: Game) -> Verdict | None:
        warm = (solver for solver in self.solvers if solver not in self._cold)
        return next(filter(None, (solver.estimate(game) for solver in warm)), None)

    def cannot_win(self, game: Game) -> Player | None:
        return next(filter(None, (solver.cannot_win(game) for solver in self.solvers)), None)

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
    estimated = v.estimate, line, v.depth, v.chances
    return Verdict(v.proven, v.winner, v.plies, v.move, nodes, exact, *estimated)
