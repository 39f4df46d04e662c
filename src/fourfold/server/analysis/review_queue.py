"""Reviews take turns, and share out the time so that the last in a crowd doesn't wait for long."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from fourfold.game import Game
from fourfold.server import limits
from fourfold.server.analysis.messages import Waiting
from fourfold.server.analysis.questions import Publish

_SHORTEST_GAME = 2.0  # seconds
_A_PLY = 0.2
_MOST_HURRIED = 0.5


def seconds_for(game: Game) -> float:
    """The time that its review gets when nobody else waits."""
    return min(limits.REVIEW_SECONDS, _SHORTEST_GAME + _A_PLY * len(game.moves))


class ReviewQueue:
    def __init__(self, reviewers: int) -> None:
        self._reviewers = reviewers
        self._free = asyncio.Semaphore(reviewers)
        self._waiting: list[Publish] = []

    @asynccontextmanager
    async def turn(self, game: Game, publish: Publish) -> AsyncIterator[float]:
        """Waits for a reviewer, publishing the place in the queue. Gives the seconds to spend."""
        due = monotonic() + limits.REVIEW_QUEUE_SECONDS
        self._waiting.append(publish)
        try:
            if self._free.locked():
                publish(Waiting(reason="queued", place=len(self._waiting)))
            await self._free.acquire()
        finally:
            self._waiting.remove(publish)
            for place, tell in enumerate(self._waiting, 1):
                tell(Waiting(reason="queued", place=place))
        try:
            share = (due - monotonic()) * self._reviewers / (len(self._waiting) + self._reviewers)
            yield min(seconds_for(game), max(_MOST_HURRIED, share))
        finally:
            self._free.release()
