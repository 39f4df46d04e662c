"""A verdict for every legal move."""

from collections.abc import Callable
from dataclasses import replace

from fourfold.engine.budget import Budget
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.solvers.chain import SolverChain
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Move, Outcome
from fourfold.rules.outcome import PLAYERS

VerdictCallback = Callable[[Move, Verdict], object]

_SOLVERS_SHARE = 0.8


def final_verdict(outcome: Outcome) -> Verdict:
    return Verdict(True, outcome.winner, 0 if outcome.winner else None, exact=True)


class Analysis:
    """The verdicts so far. Each counts the move itself, and only ever gives way to a better one."""

    def __init__(self, game: Game, listener: VerdictCallback | None) -> None:
        self._game, self._listener = game, listener
        self._moves = game.legal_moves()
        self._verdicts: dict[Move, Verdict] = {}
        self._searches: dict[Move, Deepening] = {}
        self._children: dict[Move, Game] = {}
        for move in self._moves:
            child = game.copy()
            child.play(move)
            if child.outcome:
                self._record(move, final_verdict(child.outcome))
            else:
                self._children[move] = child

    def verdicts(self) -> dict[Move, Verdict]:
        return {move: self._verdicts[move] for move in self._moves}

    def unsettled(self) -> dict[Move, Game]:
        known = self._verdicts
        return {m: g for m, g in self._children.items() if m not in known or not known[m].exact}

    def look_up(self, chain: SolverChain, budget: Budget) -> None:
        """Take what the shipped proofs and books say, however little time there is."""
        for move, child in self.unsettled().items():
            verdict = chain.solve(child, budget, at_once=True)
            if verdict is None and not budget.plies:
                verdict = chain.estimate(child)
            if verdict:
                self._record(move, verdict)

    def consult(self, chain: SolverChain, budget: Budget) -> None:
        """Give each move an equal share with the solvers; then the hard ones get what is left."""
        pool, waiting = budget.part(_SOLVERS_SHARE), self.unsettled()
        while waiting:
            for place, (move, child) in enumerate(waiting.items()):
                if pool.spent:
                    return
                budget.report(self._note())
                pool.note = budget.note
                verdict = chain.solve(child, pool.part(1 / (len(waiting) - place)))
                if verdict:
                    self._record(move, verdict)
            left = {move: child for move, child in waiting.items() if not self._is_proven(move)}
            waiting = left if len(left) < len(waiting) else {}

    def lengthen(self, chain: SolverChain, budget: Budget) -> None:
        """Carry on the solvers' lines, the best move's first."""
        player = PLAYERS[self._game.state.turn]
        for verdict in sorted(self._verdicts.values(), key=lambda v: v.rank(player), reverse=True):
            self._keep(chain.with_line(self._game, verdict, budget.part(0.7)))

    def search(self, start: Callable[[Game], Deepening], budget: Budget, cap: int) -> None:
        """Deepen all the moves in step, so that their estimates can be compared.

        A move whose win a solver has proven gets `cap` nodes to find a shorter one.
        """
        searches = {}
        for move, child in self.unsettled().items():
            search = self._searches[move] = self._searches.get(move) or start(child)
            if not search.done:
                searches[move] = search
        helped = {m for m, search in searches.items() if self._is_proven(m) and not search.proven}
        first_round = True
        while searches and (first_round or not budget.spent):
            pace = max((s.nodes for s in searches.values() if not s.proven), default=None)
            for move, search in searches.items():
                if budget.spent and not first_round:
                    return
                # The hunt for an exact distance must not starve the moves with no result yet.
                if not search.proven or pace is None or search.nodes <= pace:
                    search.step(budget)
                    self._record(move, search.verdict())
                    budget.report(self._note())
            searches = {
                move: search
                for move, search in searches.items()
                if not search.done and not (move in helped and search.nodes > cap)
            }
            first_round = False

    def _is_proven(self, move: Move) -> bool:
        return move in self._verdicts and self._verdicts[move].proven

    def _note(self) -> str:
        return f"{sum(map(self._is_proven, self._moves))} of {len(self._moves)} moves proven"

    def _record(self, move: Move, reply: Verdict) -> None:
        verdict = replace(
            reply,
            plies=None if reply.plies is None else reply.plies + 1,
            move=move,
            line=(move, *reply.line),
            depth=reply.depth + 1,
        )
        self._keep(verdict)

    def _keep(self, verdict: Verdict) -> None:
        move = verdict.line[0]
        known = self._verdicts.get(move)
        if known and known.sharper_than(verdict):
            return
        if known and not verdict.proven and verdict.depth < known.depth:
            return  # a book's estimate stands until the search is as deep
        self._verdicts[move] = verdict
        if self._listener and (known is None or replace(known, nodes=verdict.nodes) != verdict):
            self._listener(move, verdict)
