"""Admits questions to the analysis workers, within their limits, and streams the answers."""

from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel

from fourfold.game import Game
from fourfold.language import t
from fourfold.records import Record
from fourfold.review import Review
from fourfold.review.reviewer import require_moves
from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.analysis import views
from fourfold.server.analysis.kept import KeptValues, key_of
from fourfold.server.analysis.questions import Publish, Questions, Work
from fourfold.server.analysis.review_queue import ReviewQueue, seconds_for
from fourfold.server.analysis.stored import Findings, read_findings
from fourfold.server.background import Background
from fourfold.server.refusals import BusyError, RefusedError, UnavailableError
from fourfold.server.settings import Settings
from fourfold.server.storage.database import Database
from fourfold.server.throttle import Rate, Throttle
from fourfold.workers import Pool
from fourfold.workers.warming import COLD, Warming

Messages = AsyncGenerator[BaseModel, None]

_GOOD_ENOUGH = 0.5  # of the time that it would get now; a more hurried review is made again
_ASKING = Rate(
    limits.STUDY_BURST,
    limits.STUDY_INTERVAL,
    t("Too many requests for analysis have come from your address."),
)


class Analyst:
    """A stream's refusal is raised in place of its first message."""

    jobs = "fourfold.server.analysis.jobs"

    def __init__(
        self, database: Database, warming: Warming, background: Background, settings: Settings
    ) -> None:
        reviewers = max(1, settings.workers - 1)
        # Reviews take long, so they leave a worker for analysis and hints. All give way to games.
        self.pool = Pool(reviewers + 1, niceness=limits.STUDY_NICENESS)
        self.kept = KeptValues(database)
        self._warming = warming
        self._quick, self._reviews = Questions(background), Questions(background)
        self._queue = ReviewQueue(reviewers)
        self._streams: Counter[str] = Counter()
        self._most_streams = max(4, round(limits.STUDIES_AN_ADDRESS * settings.scale))
        self._asked = Throttle(_ASKING.scaled(settings.scale))

    async def ask(self, job: Literal["analyse", "hint"], game: Game, address: str) -> Messages:
        if game.outcome:
            raise FourfoldError(t("the game is over, so there is no move to find"))
        work = partial(self._analyse if job == "analyse" else self._hint, game)
        async with aclosing(self._follow(self._quick, job, game, work, address)) as messages:
            async for message in messages:
                assert isinstance(message, BaseModel)
                yield message

    async def review(self, record: Record, address: str) -> Messages:
        game = record.game
        require_moves(game)
        found = await self.kept.review_of(game)
        if found is None or (found.seconds < _GOOD_ENOUGH * seconds_for(game) and self._is_idle):
            work = partial(self._review, game)
            async with aclosing(
                self._follow(self._reviews, "review", game, work, address)
            ) as parts:
                async for part in parts:
                    if isinstance(part, BaseModel):
                        yield part
                    elif isinstance(part, Findings):
                        found = part
        if found is not None:
            yield views.review(Review(record, await self.kept.mended(game, found.values)))

    @property
    def _is_idle(self) -> bool:
        return not self.pool.jobs and not self._warming.pool.jobs

    async def _follow(
        self, questions: Questions, job: str, game: Game, work: Work, address: str
    ) -> AsyncGenerator[object, None]:
        key = job, key_of(game)
        if self._streams[address] >= self._most_streams:
            reason = t("Too much analysis is under way for your address. Try again shortly.")
            raise RefusedError("too-fast", reason, retry_after=5)
        if key not in questions and len(questions) >= limits.STUDY_QUEUE:
            raise BusyError
        self._asked.spend(address)
        self._streams[address] += 1
        try:
            async with aclosing(questions.follow(key, work)) as messages:
                async for message in messages:
                    yield message
        finally:
            self._streams -= Counter([address])

    async def _hint(self, game: Game, publish: Publish) -> None:
        publish(await self._run("hint", game, publish))

    async def _analyse(self, game: Game, publish: Publish) -> None:
        analysis, proofs = await self._run("analyse", game, publish)
        if proofs:
            with suppress(UnavailableError):
                await self.kept.keep_analysis(game, proofs)
        publish(analysis)

    async def _review(self, game: Game, publish: Publish) -> None:
        async with self._queue.turn(game, publish) as seconds:
            stored = await self._run("review", game, publish, seconds)
        with suppress(UnavailableError):  # it is worth showing even if it can't be kept
            await self.kept.keep_review(game, stored)
        publish(read_findings(game, stored))

    async def _run(self, job: str, game: Game, publish: Publish, *arguments: object) -> Any:
        def relay(part: object) -> None:
            self._warming.found_cold(game.rules) if part == COLD else publish(part)

        return await self.pool.run(
            f"{self.jobs}:{job}",
            *(game, *arguments),
            seconds=limits.STUDY_DEADLINE,
            needs=game.rules,
            on_part=relay,
        )
