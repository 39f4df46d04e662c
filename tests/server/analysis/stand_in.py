"""Analysis jobs that search nothing. A game's first move says what they do."""

import time

from fourfold.engine.verdict import Verdict
from fourfold.server.analysis.messages import Reviewing
from fourfold.server.analysis.stored import written
from fourfold.workers.child import emit, unwanted

ENDLESS, BROKEN = "1", "2"


def analyse(game):
    emit(Reviewing(fraction=0.5))
    if game.moves[0] == BROKEN:
        raise RuntimeError("a secret detail")
    while game.moves[0] == ENDLESS and not unwanted.is_set():
        time.sleep(0.01)
    return Reviewing(fraction=1), None


def review(game, seconds):
    analyse(game)
    return written([Verdict(estimate=0.25) for _ in game.states], seconds)
