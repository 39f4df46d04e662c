"""One question to the engine, shared by all who ask it, and dropped when the last of them goes."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Hashable
from contextlib import suppress

from fourfold.language import t
from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.analysis.messages import Failed, Waiting
from fourfold.server.background import Background
from fourfold.server.refusals import RefusedError, bad_input

log = logging.getLogger(__name__)

Publish = Callable[[object], None]
Work = Callable[[Publish], Awaitable[None]]


class _Question:
    task: asyncio.Task[None]

    def __init__(self) -> None:
        self.latest: object = Waiting(reason="queued")
        self.followers: set[asyncio.Event] = set()
        self.finished = False

    def publish(self, message: object) -> None:
        self.latest = message
        for changed in self.followers:
            changed.set()

    async def run(self, work: Work) -> None:
        try:
            await work(self.publish)
        except (RefusedError, FourfoldError) as error:
            refusal = bad_input(error) if isinstance(error, FourfoldError) else error
            self.latest = Failed(error=refusal.error, reason=refusal.reason)
        except Exception:
            log.exception("The engine failed to answer")
            self.latest = Failed(error="fault", reason=t("The engine failed. Try again."))
        finally:
            self.finished = True
            self.publish(self.latest)


class Questions:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._open: dict[Hashable, _Question] = {}

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._open

    async def follow(self, key: Hashable, work: Work) -> AsyncGenerator[object, None]:
        """The latest message whenever it changes, and at each heartbeat. A slow reader skips."""
        question, changed = self._open.get(key), asyncio.Event()
        if question is None or question.finished:
            question = self._open[key] = _Question()
            question.task = self._background.start(question.run(work))
        question.followers.add(changed)
        try:
            while True:
                changed.clear()
                was_last = question.finished
                yield question.latest
                if was_last:
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.HEARTBEAT):
                        await changed.wait()
        finally:
            question.followers.remove(changed)
            if not question.followers:
                question.task.cancel()
                if self._open.get(key) is question:
                    del self._open[key]
