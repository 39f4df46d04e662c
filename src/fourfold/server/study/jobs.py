"""What runs in a study worker. Each emits messages as it goes, and returns its result."""

import time
from dataclasses import replace

from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.review.hints import hint_for
from fourfold.review.reviewer import Reviewer
from fourfold.review.values import best_of
from fourfold.rules import Move
from fourfold.rules.outcome import PLAYERS
from fourfold.server import limits
from fourfold.server.messages.study import Analysis, Hint, Reviewing
from fourfold.server.study import kept, views
from fourfold.server.workers.child import emit, unwanted
from fourfold.server.workers.player import engine

_PACE = 0.1  # seconds between messages
_DISTANCE = Limit(seconds=0.5)


def warm(game: Game) -> None:
    engine().warm(game)


def analyse(game: Game) -> Analysis:
    player, legal = PLAYERS[game.state.turn], len(game.legal_moves())
    found: dict[Move, Verdict] = {}
    pace = _Pace()

    def note(move: Move, verdict: Verdict) -> None:
        found[move], pace.pending = verdict, True
        flush()

    def flush(_: object = None) -> None:
        if pace.pending and pace.is_due():
            emit(views.analysis(found, best_of(found, player, legal), player, done=False))

    limit = Limit(seconds=limits.ANALYSIS_SECONDS)
    found.update(engine().analyse(game, limit, stop=unwanted, progress=flush, on_verdict=note))
    position = best_of(found, player, legal)
    if position.winner and not position.exact:
        # Showing that no other move is quicker costs far less than finding each one's distance.
        whole = engine().solve(game, _DISTANCE, stop=unwanted)
        position = replace(position, exact=whole.exact and whole.plies == position.plies)
    return views.analysis(found, position, player, done=True)


def review(game: Game) -> str:
    """The values, in their stored form."""
    pace = _Pace()

    def report(fraction: float) -> None:
        if pace.is_due():
            emit(Reviewing(fraction=round(fraction, 3)))

    report(0.0)
    limit = Limit(seconds=limits.REVIEW_SECONDS)
    return kept.written(Reviewer(engine(), game, limit, unwanted, report, _WorkClock()).run())


def hint(game: Game) -> Hint:
    verdict = engine().solve(game, Limit(seconds=limits.HINT_SECONDS), stop=unwanted)
    cells, nudge, move, answer = hint_for(game, verdict)
    return Hint(cells=cells, nudge=nudge, move=str(move), answer=answer)


class _Pace:
    def __init__(self) -> None:
        self.pending = False
        self._next = 0.0

    def is_due(self) -> bool:
        if time.monotonic() < self._next:
            return False
        self.pending, self._next = False, time.monotonic() + _PACE
        return True


class _WorkClock:
    """Processor time, up to a point: a review is kept, so a busy moment mustn't make it shallow."""

    def __init__(self) -> None:
        self._processor, self._wall = time.process_time(), time.monotonic()

    def __call__(self) -> float:
        waited = (time.monotonic() - self._wall) * limits.REVIEW_SECONDS / limits.REVIEW_LONGEST
        return max(time.process_time() - self._processor, waited)
