"""Turns a proven win into a strategy that can be checked without search."""

import math
from dataclasses import replace

from fourfold.engine.budget import Budget, Stop
from fourfold.engine.engine import Engine, Reporter, checked_limit, variant_of
from fourfold.engine.limit import TABLE_MB, Limit
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.solvers.qubic.solver import QubicProver
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs import Entry, Proof, shipped_proofs
from fourfold.proofs.positions import winning_move
from fourfold.proofs.proof import LONGEST_WIN, MOST_ENTRIES
from fourfold.rules import Move, Player
from fourfold.rules.errors import FourfoldError


class NotProvenError(FourfoldError):
    """There is no winning strategy, or the limit was too small to find it."""


def prove(
    game: Game,
    limit: Limit | None = None,
    *,
    table_mb: int = TABLE_MB,
    stop: Stop | None = None,
    progress: Reporter | None = None,
) -> Proof:
    """A winning strategy from this position, for whichever side has one.

    It is found by search, never copied from a shipped proof. With no limit, it runs until done.
    """
    variant, limit = variant_of(game), checked_limit(limit, Limit())
    if game.outcome:
        raise FourfoldError("the game is over, so there is nothing to prove")
    engine = Engine(book=game.rules not in shipped_proofs(), table_mb=table_mb)
    budget = Budget(limit, stop, progress)
    if QubicProver.applies(variant, Settings()):
        return _by_sequences(game.copy(), budget)
    if budget.seconds_left < math.inf:
        budget.excuse(lambda: engine.warm(game))
    return _Builder(game.copy(), engine, budget, stop).build(progress)


def _win(verdict: Verdict | None) -> tuple[Player, int]:
    if verdict is None or not verdict.proven:
        raise NotProvenError("not proven within the limit")
    if verdict.winner is None or verdict.plies is None:
        raise NotProvenError("the position is a draw, so neither side has a winning strategy")
    if verdict.plies > LONGEST_WIN:
        raise NotProvenError(f"{verdict}, and a proof holds at most {LONGEST_WIN}")
    return verdict.winner, verdict.plies


def _by_sequences(game: Game, budget: Budget) -> Proof:
    prover = QubicProver(game.variant, Settings())
    budget.excuse(prover.warm)
    winner, plies = _win(prover.solve(game, budget))
    return Proof(game, winner, plies, prover.strategist.entries)


class _Builder:
    """Follows the engine's move for the winner, and every move for the loser."""

    def __init__(self, game: Game, engine: Engine, budget: Budget, stop: Stop | None) -> None:
        self._game, self._engine, self._budget, self._stop = game, engine, budget, stop

    def build(self, progress: Reporter | None) -> Proof:
        winner, plies = _win(self._solve(progress))
        self._proof = Proof(self._game.copy(), winner, plies, {})
        return replace(self._proof, plies=self._plies_to_win())

    def _solve(self, progress: Reporter | None = None) -> Verdict | None:
        budget = self._budget
        if budget.spent:
            return None
        seconds, nodes = max(budget.seconds_left, 1e-6), budget.nodes_left
        limit = Limit(seconds if seconds < math.inf else None, nodes, budget.plies)
        verdict = self._engine.solve(self._game, limit, stop=self._stop, progress=progress)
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
