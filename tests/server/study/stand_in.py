"""Study jobs that search nothing. A game's first move says what they do."""

import time

from fourfold.engine.verdict import Verdict
from fourfold.server.messages.study import Reviewing
from fourfold.server.study import kept
from fourfold.server.workers.child import emit, unwanted

ENDLESS, BROKEN = "1", "2"


def warm(game):
    pass


def analyse(game):
    emit(Reviewing(fraction=0.5))
    if game.moves[0] == BROKEN:
        raise RuntimeError("a secret detail")
    while game.moves[0] == ENDLESS and not unwanted.is_set():
        time.sleep(0.01)
    return Reviewing(fraction=1)


def review(game):
    analyse(game)
    return kept.written(tuple(Verdict(estimate=0.25) for _ in game.states))
