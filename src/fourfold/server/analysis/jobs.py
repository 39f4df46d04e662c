"""What runs in an analysis worker. Each emits messages as it goes, and returns its result."""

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
from fourfold.server.analysis import views
from fourfold.server.analysis.messages import Analysis, Hint, Reviewing
from fourfold.server.analysis.stored import written
from fourfold.workers.child import emit, unwanted
from fourfold.workers.player import engine
from fourfold.workers.warming import COLD

_PACE = 0.1  # seconds between messages
_DISTANCE = Limit(seconds=0.5)


def analyse(game: Game) -> tuple[Analysis, str | None]:
    """The last message, and the moves' values in their stored form if any is proven."""
    shallow = _is_cold(game)
    player, legal = PLAYERS[game.state.turn], len(game.legal_moves())
    found: dict[Move, Verdict] = {}
    pace = _Pace()

    def note(move: Move, verdict: Verdict) -> None:
        found[move], pace.pending = verdict, True
        flush()

    def flush(_: object = None) -> None:
        if pace.pending and pace.is_due():
            emit(views.analysis(found, best_of(found, player, legal), player, shallow=shallow))

    limit = Limit(seconds=limits.ANALYSIS_SECONDS)
    found.update(engine().analyse(game, limit, stop=unwanted, progress=flush, on_verdict=note))
    position = best_of(found, player, legal)
    if position.winner and not position.exact:
        # Showing that no other move is quicker costs far less than finding each one's distance.
        whole = engine().solve(game, _DISTANCE, stop=unwanted)
        position = replace(position, exact=whole.exact and whole.plies == position.plies)
    proved = any(verdict.proven for verdict in found.values()) and not shallow
    stored = written(found.values(), limits.ANALYSIS_SECONDS) if proved else None
    last = views.analysis(found, position, player, shallow=shallow, done=True)
    return last, None if unwanted.is_set() else stored


def review(game: Game, seconds: float) -> str:
    """The values, in their stored form."""
    pace, shallow = _Pace(), _is_cold(game)

    def report(fraction: float) -> None:
        if pace.is_due():
            emit(Reviewing(fraction=round(fraction, 3)))

    report(0.0)
    reviewer = Reviewer(engine(), game, Limit(seconds=seconds), unwanted, report, _WorkClock())
    return written(reviewer.run(), 0 if shallow else seconds)


def hint(game: Game) -> Hint:
    _is_cold(game)
    verdict = engine().solve(game, Limit(seconds=limits.HINT_SECONDS), stop=unwanted)
    cells, nudge, move, answer = hint_for(game, verdict)
    return Hint(cells=cells, nudge=nudge, move=str(move), answer=answer)


def _is_cold(game: Game) -> bool:
    """Loads the game's compiled code, or else tells the server that there is none."""
    if engine().is_ready(game):
        engine().warm(game)
        return False
    emit(COLD)
    return True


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
