"""Finds the value of every position of a game, within one limit.

A quick sweep runs from the end, where proofs are cheap and fill the tables for earlier positions.
The rest goes, a search at a time, to whichever position leaves a judgement most in doubt.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.language import t
from fourfold.records import Record
from fourfold.review.allowance import Allowance, Clock
from fourfold.review.judgement import MISTAKE, fall, plies_thrown_away
from fourfold.review.mending import spread
from fourfold.review.report import Review
from fourfold.review.values import best_of, inferred_before, loses
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.rules.outcome import PLAYERS

if TYPE_CHECKING:
    from fourfold.engine.budget import Stop
    from fourfold.engine.engine import Engine

REVIEW_LIMIT = Limit(seconds=8)

# Shares of the limit.
_SWEEP = 0.25
_SEARCH = 0.9  # the rest is for the better moves' lines
_LONGEST_SEARCH = 0.25
_SHORTEST_SEARCH = 1e-5
_GROWTH = 3
_LINES_IN_HAND = 3  # a line may take a third of what is left

# How much a position deserves another search.
_BESIDE_PROOF = 24.0
_BESIDE_FALL = 4.0
_ESTIMATED = 1.0
_INEXACT = 0.5
_SETUP = 0.02


def review_game(
    game: Game | Record,
    limit: Limit | None = None,
    *,
    engine: "Engine | None" = None,
    stop: "Stop | None" = None,
    progress: Callable[[float], object] | None = None,
) -> Review:
    """Review a game within one limit for all its positions, by default 8 seconds.

    `progress` is called with the fraction done. Once `stop` is set, the rest is only glanced at.
    """
    if not isinstance(game, Game | Record):
        raise TypeError(f"expected a Game or a Record, not {quoted(game)}")
    if not isinstance(limit, Limit | None):
        raise TypeError(f"expected a Limit, such as Limit(seconds=10), not {quoted(limit)}")
    record = game if isinstance(game, Record) else Record(game)
    require_moves(record.game)
    if engine is None:
        from fourfold.engine.engine import Engine

        engine = Engine()
    engine.warm(record.game)
    reviewer = Reviewer(engine, record.game, limit or REVIEW_LIMIT, stop, progress)
    return Review(record, reviewer.run())


def require_moves(game: Game) -> None:
    if not game.moves:
        raise FourfoldError(t("there are no moves to review"))


def _with_advice(lost: Verdict, other: Verdict) -> Verdict:
    """A loss "within" so many plies holds for every move, so any search may name the defence."""
    return replace(lost, move=other.move, line=other.line[:1])


class Reviewer:
    def __init__(
        self,
        engine: "Engine",
        game: Game,
        limit: Limit,
        stop: "Stop | None" = None,
        progress: Callable[[float], object] | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self._engine, self._stop, self._progress = engine, stop, progress
        self._game, self._moves = game, game.moves
        self._positions = [game.copy()]
        for _ in game.moves:
            self._positions.append(self._positions[-1].copy())
            self._positions[-1].undo()
        self._positions.reverse()
        self._movers = [PLAYERS[state.turn] for state in game.states]
        self._setup = [game.variant.in_setup(state) for state in game.states]
        self._values = [Verdict() for _ in self._positions]
        self._shares = [0.0 for _ in self._positions]  # of each one's latest search
        self._allowance = Allowance(limit, clock)

    def run(self) -> tuple[Verdict, ...]:
        plies = range(len(self._positions))
        weights = [_SETUP if setup else 1.0 for setup in self._setup]
        for ply in reversed(plies):
            self._search(ply, _SWEEP * weights[ply] / sum(weights))
        while self._allowance.is_bounded and (left := _SEARCH - self._allowance.used) > 0:
            ply = max(plies, key=lambda ply: self._doubt(ply) / self._shares[ply])
            share = self._shares[ply] * _GROWTH
            if not self._doubt(ply) or self._stopped():
                break
            self._search(ply, max(min(share, left, _LONGEST_SEARCH), _SHORTEST_SEARCH))
            self._shares[ply] = share
        self._complete_lines()
        if self._progress:
            self._progress(1.0)
        return tuple(self._values)

    def _search(self, ply: int, share: float) -> None:
        self._shares[ply] = share
        if not self._values[ply].exact or not self._values[ply].line:
            self._accept(ply, self._solve(ply, self._allowance.part(share)))
            spread(self._game, self._values, ply)
        if self._progress:
            swept = sum(map(bool, self._shares)) / len(self._shares)
            self._progress(min(0.99, max(self._allowance.used, _SWEEP * swept)))

    def _solve(self, ply: int, limit: Limit) -> Verdict:
        position, player = self._positions[ply], self._movers[ply]
        found = self._engine.solve(position, limit, stop=self._stop)
        self._allowance.nodes += found.nodes
        repeats_the_game = ply < len(self._moves) and found.move == self._moves[ply]
        if not repeats_the_game or not loses(after := self._values[ply + 1], player):
            return found
        if found.proven and not plies_thrown_away(player, found, after):
            return found
        # The move that it likes is known to lose, or to lose sooner, so ask what else there was.
        verdicts = self._engine.analyse(position, limit, stop=self._stop)
        self._allowance.nodes += sum(verdict.nodes for verdict in verdicts.values())
        move = self._moves[ply]
        verdicts[move] = inferred_before(after, move, player, True) or found
        best = best_of(verdicts, player, len(verdicts))
        return _with_advice(found, best) if found.sharper_than(best) else best

    def _accept(self, ply: int, found: Verdict) -> None:
        known = self._values[ply]
        if found.proven:
            keep = known.sharper_than(found) and bool(known.line)
        else:
            keep = known.proven or known.depth > found.depth
            if not known.proven and ply < len(self._moves) and known.move == self._moves[ply]:
                keep = keep and not loses(self._values[ply + 1], self._movers[ply])
        if not keep:
            self._values[ply] = found
        elif loses(known, self._movers[ply]) and not known.exact and self._lacks_advice(ply):
            self._values[ply] = _with_advice(known, found)

    def _lacks_advice(self, ply: int) -> bool:
        return self._values[ply].move in (None, *self._moves[ply : ply + 1])

    def _doubt(self, ply: int) -> float:
        values, value = self._values, self._values[ply]
        if self._shares[ply] > 1:  # its searches end early, as at a limit on plies
            return 0.0
        if value.proven:
            if value.exact and (value.line or ply == len(self._moves)):
                return 0.0
            if ply < len(self._moves) and plies_thrown_away(
                self._movers[ply], value, values[ply + 1]
            ):
                return _BESIDE_FALL
            if value.line or ply == len(self._moves):
                return _INEXACT
            # An inferred proof has no move, and without a better move nothing can be judged.
            holds = values[ply + 1].proven and values[ply + 1].winner is value.winner
            return _INEXACT if holds else _BESIDE_PROOF
        if self._setup[ply]:
            return _SETUP
        around = range(max(0, ply - 1), min(ply + 1, len(self._moves)))
        if any(values[at].proven != values[at + 1].proven for at in around):
            return _BESIDE_PROOF
        falls = (fall(self._movers[at], values[at], values[at + 1]) or 0.0 for at in around)
        return _BESIDE_FALL if max(falls, default=0.0) >= MISTAKE else _ESTIMATED

    def _complete_lines(self) -> None:
        """A solver gives only a proof's first move, unless it is asked for more."""
        judged = Review(Record(self._game), tuple(self._values)).judgements
        waiting = [j for j in judged if j.before.proven and len(j.line) == 1 != j.before.plies]
        for place, judgement in enumerate(sorted(waiting, key=lambda j: not j.is_error)):
            left, ply = 1 - self._allowance.used, judgement.ply - 1
            if left <= 0 or self._stopped():
                return
            limit = self._allowance.part(left / min(_LINES_IN_HAND, len(waiting) - place))
            found = self._engine.solve(self._positions[ply], limit, stop=self._stop, long_line=True)
            self._allowance.nodes += found.nodes
            if not judgement.before.sharper_than(found):
                self._values[ply] = found

    def _stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()
