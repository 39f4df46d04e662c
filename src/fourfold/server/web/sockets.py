"""A topic's socket: a `Hello`, then commands in, and snapshots and heartbeats out."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from typing import Any, Protocol

from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.refusals import BusyError, RefusedError
from fourfold.server.settings import Settings
from fourfold.server.storage.topics import Topics
from fourfold.server.web.context import address_of
from fourfold.server.web.errors import parse, status_of
from fourfold.server.web.messages import (
    HeartbeatMessage,
    Hello,
    Key,
    RefusalMessageWith,
    SnapshotMessageWith,
)
from fourfold.server.web.metrics import Metrics
from fourfold.server.web.origins import is_welcome
from fourfold.server.web.shared_json import Spliced

_HELLO = TypeAdapter(Hello)


class Feed(Protocol):
    """One socket's view of a topic."""

    @property
    def revision(self) -> int: ...

    def snapshot(self) -> Spliced:
        """All that this watcher may see now. Raises RefusedError if the topic is gone."""

    def has_drifted(self) -> bool:
        """Whether the last snapshot has gone out of date without a new revision."""

    async def command(self, text: str | bytes) -> str:
        """Carries out a command, and returns its id once it is committed."""


# From the socket, the topic's id and the hello's secret.
OpenFeed = Callable[[WebSocket, str, str | None], AbstractAsyncContextManager[Feed]]


class Sockets:
    """Admits this server's sockets within their limits, and joins each to its topic."""

    def __init__(self, topics: Topics, metrics: Metrics, settings: Settings) -> None:
        self.feeds: dict[str, OpenFeed] = {}  # by the kind of topic
        self.open = 0
        self.capacity = limits.SOCKETS
        self._topics, self._metrics, self._origins = topics, metrics, settings.origins
        self._an_address = limits.SOCKETS_AN_ADDRESS * settings.scale
        self._by_address: Counter[str] = Counter()
        metrics.sockets.set_function(lambda: self.open)

    async def serve(self, socket: WebSocket, *, kind: str, name: str) -> None:
        if kind not in self.feeds:
            return await socket.close()
        if not is_welcome(socket.headers, self._origins):
            self._metrics.refusals.labels("origin").inc()
            return await socket.close()
        client = _Client(socket, self._metrics)
        with suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                with self._admitted(address_of(socket)):
                    async with self.feeds[kind](socket, name, await client.hello()) as feed:
                        with self._topics.watching(f"{kind}/{name}", client.wake):
                            await client.follow(feed)
            except RefusedError as refusal:
                await client.dismiss(refusal)

    @contextmanager
    def _admitted(self, address: str) -> Iterator[None]:
        if self.open >= self.capacity:
            raise BusyError
        if self._by_address[address] >= self._an_address:
            raise too_many_sockets(t("Too many connections from your address."))
        self.open += 1
        self._by_address[address] += 1
        try:
            yield
        finally:
            self.open -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


def too_many_sockets(reason: str) -> RefusedError:
    return RefusedError("too-many-sockets", reason, retry_after=5)


class _Client:
    """It has no queue: a slow reader skips to the newest snapshot, and holds up nobody."""

    _feed: Feed

    def __init__(self, socket: WebSocket, metrics: Metrics) -> None:
        self._socket, self._metrics = socket, metrics
        self._nudged = asyncio.Event()
        self._behind = True
        self._beat_due = False

    def wake(self) -> None:
        self._behind = True
        self._nudged.set()

    async def hello(self) -> str | None:
        """Waits for the first message, and returns its secret."""
        try:
            async with asyncio.timeout(limits.HELLO_WAIT):
                return parse(_HELLO, await self._receive()).secret
        except TimeoutError:
            raise RefusedError("too-slow", 'Begin with {"secret": ...}, or {} to watch.') from None

    async def follow(self, feed: Feed) -> None:
        self._feed = feed
        pusher = asyncio.create_task(self._push())
        try:
            while True:
                await self._answer(await self._receive())
        finally:
            pusher.cancel()

    async def dismiss(self, refusal: RefusedError) -> None:
        await self._refuse(refusal, None)
        await self._socket.close(4000 + status_of(refusal))

    async def _answer(self, text: str | bytes) -> None:
        try:
            await self._send_snapshot(ack=await self._feed.command(text))
        except RefusedError as refusal:
            await self._refuse(refusal, _id_of(text))
            await asyncio.sleep(0)  # a flood of nonsense must let others have their turn

    async def _push(self) -> None:
        # The first beat comes early at random, so that sockets opened together don't beat together.
        self._schedule_beat(limits.HEARTBEAT * random.uniform(0.2, 1))
        with suppress(WebSocketDisconnect):
            try:
                while True:
                    self._nudged.clear()
                    if self._behind:
                        await self._send_snapshot()
                    elif self._beat_due:
                        self._beat_due = False
                        await self._send(
                            HeartbeatMessage(revision=self._feed.revision).model_dump_json()
                        )
                    else:
                        await self._nudged.wait()
            except RefusedError as refusal:
                await self.dismiss(refusal)
            finally:
                self._timer.cancel()

    def _schedule_beat(self, delay: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(delay, self._beat)

    def _beat(self) -> None:
        self._schedule_beat(limits.HEARTBEAT)
        self._behind |= self._feed.has_drifted()
        self._beat_due = True
        self._nudged.set()

    async def _send_snapshot(self, ack: str | None = None) -> None:
        self._behind = False
        await self._send(SnapshotMessageWith(snapshot=self._feed.snapshot(), ack=ack).as_json())

    async def _refuse(self, refusal: RefusedError, command_id: str | None) -> None:
        self._metrics.refusals.labels(refusal.error).inc()
        message: RefusalMessageWith[Any] = RefusalMessageWith(
            error=refusal.error,
            reason=refusal.reason,
            snapshot=refusal.snapshot,
            id=command_id,
            status=status_of(refusal),
        )
        await self._send(message.model_dump_json())

    async def _receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or message.get("bytes") or ""

    async def _send(self, text: str) -> None:
        try:
            await self._socket.send_text(text)
        except RuntimeError:  # how Starlette and uvicorn say that it has closed meanwhile
            raise WebSocketDisconnect from None


class _Identified(BaseModel):
    id: Key


def _id_of(text: str | bytes) -> str | None:
    try:
        return _Identified.model_validate_json(text).id
    except ValidationError:
        return None
