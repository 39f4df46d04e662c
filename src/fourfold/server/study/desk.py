"""Admits questions to the study workers, within their limits, and streams the answers."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial
from typing import Literal

from pydantic import BaseModel

from fourfold.game import Game
from fourfold.records import Record
from fourfold.review import Review
from fourfold.review.reviewer import require_moves
from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.chores import Chores
from fourfold.server.messages.study import Waiting
from fourfold.server.refusals import BusyError, RefusedError, UnavailableError
from fourfold.server.store.database import Database
from fourfold.server.study import kept, views
from fourfold.server.study.inquiry import Inquiries, Publish, Work
from fourfold.server.throttle import Rate, Throttle
from fourfold.server.workers.pool import Pool

Messages = AsyncGenerator[BaseModel, None]


class Desk:
    """A stream's refusal is raised in place of its first message."""

    jobs = "fourfold.server.study.jobs"

    def __init__(
        self, pool: Pool, workers: int, database: Database, chores: Chores, *, scale: float
    ) -> None:
        self.kept = kept.KeptReviews(database)
        self._pool, self._chores = pool, chores
        self._quick, self._reviews = Inquiries(chores), Inquiries(chores)
        # Reviews take long, so they leave a worker for analysis and hints.
        self._reviewers = asyncio.Semaphore(max(1, workers - 1))
        self._warming: dict[str, asyncio.Task[None]] = {}
        self._ready: set[str] = set()
        self._streams: Counter[str] = Counter()
        self._most_streams = max(4, round(limits.STUDIES_AN_ADDRESS * scale))
        excess = "Too many requests for analysis have come from your address."
        self._asked = Throttle(
            Rate(limits.STUDY_BURST, limits.STUDY_INTERVAL, excess).scaled(scale)
        )

    async def ask(self, job: Literal["analyse", "hint"], game: Game, address: str) -> Messages:
        if game.outcome:
            raise FourfoldError("the game is over, so there is no move to find")
        work = partial(self._run, job, game)
        async with aclosing(self._follow(self._quick, job, game, work, address)) as messages:
            async for message in messages:
                assert isinstance(message, BaseModel)
                yield message

    async def review(self, record: Record, address: str) -> Messages:
        game = record.game
        require_moves(game)
        values = await self.kept.find(game)
        if values is None:
            work = partial(self._review, game)
            async with aclosing(
                self._follow(self._reviews, "review", game, work, address)
            ) as parts:
                async for part in parts:
                    if isinstance(part, BaseModel):
                        yield part
                    else:
                        values = kept.read(game, str(part))
        if values is not None:
            yield views.review(Review(record, values))

    async def tidy(self) -> None:
        await self.kept.tidy()

    async def _follow(
        self, queue: Inquiries, job: str, game: Game, work: Work, address: str
    ) -> AsyncGenerator[object, None]:
        key = job, game.rules, game.notation
        if self._streams[address] >= self._most_streams:
            reason = "Too much analysis is under way for your address. Try again shortly."
            raise RefusedError(429, "too-fast", reason, retry_after=5)
        if key not in queue and (len(queue) >= limits.STUDY_QUEUE or self._pool.full):
            raise BusyError
        self._asked.spend(address)
        self._streams[address] += 1
        try:
            async with aclosing(queue.follow(key, work)) as messages:
                async for message in messages:
                    yield message
        finally:
            self._streams -= Counter([address])

    async def _review(self, game: Game, publish: Publish) -> None:
        results: list[str] = []

        def sort(part: object) -> None:
            results.append(part) if isinstance(part, str) else publish(part)

        async with self._reviewers:
            await self._run("review", game, sort)
        with suppress(UnavailableError):  # it is worth showing even if it can't be kept
            await self.kept.keep(game, results[0])
        publish(results[0])

    async def _run(self, job: str, game: Game, publish: Publish) -> None:
        if game.rules not in self._ready:
            publish(Waiting(reason="warming"))
            await self._warmed(game.rules)
        parts = self._pool.stream(
            f"{self.jobs}:{job}", game, seconds=limits.STUDY_DEADLINE, topic=game.rules
        )
        async with aclosing(parts):
            async for part in parts:
                publish(part)

    async def _warmed(self, rules: str) -> None:
        """A compile outlives its asker, or someone who keeps moving would never see its end."""
        if rules not in self._warming:
            self._warming[rules] = self._chores.start(self._warm(rules))
        await asyncio.shield(self._warming[rules])

    async def _warm(self, rules: str) -> None:
        try:
            await self._pool.run(
                f"{self.jobs}:warm", Game(rules), seconds=limits.COMPILE_DEADLINE, topic=rules
            )
            self._ready.add(rules)
        finally:
            del self._warming[rules]
