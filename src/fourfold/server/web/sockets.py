"""A room's socket: a `Hello`, then commands in, and snapshots and heartbeats out."""

import asyncio
import json
import random
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from fourfold.server import keys, limits, views
from fourfold.server.hub import Held
from fourfold.server.messages.answers import RefusalMessage
from fourfold.server.messages.commands import COMMAND, Hello, Key
from fourfold.server.refusals import RefusedError, unknown_room
from fourfold.server.service import Service
from fourfold.server.web.context import address_of, service_of
from fourfold.server.web.errors import as_json, invalid
from fourfold.server.web.origins import is_welcome

T = TypeVar("T")

_HELLO = TypeAdapter(Hello)


async def room_socket(socket: WebSocket, room: str) -> None:
    service, address = service_of(socket), address_of(socket)
    if not is_welcome(socket.headers, service.settings.origins):
        service.metrics.refusals.labels("origin").inc()
        return await socket.close()
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            service.presence.admit(address)
            try:
                await _serve(service, socket, room)
            finally:
                service.presence.release(address)
        except RefusedError as refusal:
            await _send(socket, _refusal(service, refusal, None))
            await socket.close(4000 + refusal.status)


async def _serve(service: Service, socket: WebSocket, room_id: str) -> None:
    try:
        async with asyncio.timeout(limits.HELLO_WAIT):
            secret = _parse(_HELLO, await _receive(socket)).secret
    except TimeoutError:
        raise RefusedError(408, "too-slow", 'Begin with {"secret": ...}, or {} to watch.') from None
    held = await service.hub.current(room_id)
    client = _Client(service, socket, held, secret)
    async with service.presence.attending(held, client):
        pusher = asyncio.create_task(client.push())
        try:
            while True:
                await client.answer(await _receive(socket))
        finally:
            pusher.cancel()


class _Client:
    """It has no queue: a slow reader skips to the newest snapshot, and holds up nobody."""

    def __init__(self, service: Service, socket: WebSocket, held: Held, secret: str | None) -> None:
        self.seat = held.room.own_seat(keys.hashed(secret)) if secret else None
        self._service, self._socket, self._held, self._secret = service, socket, held, secret
        self._nudged = asyncio.Event()
        self._behind = True
        self._beat_due = False
        self._drift: list[bool] = []

    def wake(self) -> None:
        self._behind = True
        self._nudged.set()

    async def answer(self, text: str | bytes) -> None:
        try:
            command = _parse(COMMAND, text)
            if not self._secret:
                raise RefusedError(401, "no-secret", "Spectators can only watch.")
            snapshot = await self._service.command(self._held, self._secret, command)
        except RefusedError as refusal:
            await _send(self._socket, _refusal(self._service, refusal, _id_of(text)))
            await asyncio.sleep(0)  # a flood of nonsense must let others have their turn
        else:
            await self._send_snapshot(snapshot, ack=command.id)

    async def push(self) -> None:
        # The first beat comes early at random, so that sockets opened together don't beat together.
        self._schedule_beat(limits.HEARTBEAT * random.uniform(0.2, 1))
        try:
            while not self._held.gone:
                self._nudged.clear()
                if self._behind:
                    await self._send_snapshot(self._service.snapshot(self._held, self.seat))
                elif self._beat_due:
                    self._beat_due = False
                    revision = self._held.room.revision
                    await _send(self._socket, f'{{"type":"heartbeat","revision":{revision}}}')
                else:
                    await self._nudged.wait()
            await _send(self._socket, _refusal(self._service, unknown_room(), None))
            await self._socket.close(4404)
        except WebSocketDisconnect:
            pass
        finally:
            self._timer.cancel()

    async def _send_snapshot(self, snapshot: str, ack: str | None = None) -> None:
        self._behind = False
        self._drift = views.drift(self._held.room, self._service.time.now())
        await _send(
            self._socket, f'{{"type":"snapshot","ack":{json.dumps(ack)},"snapshot":{snapshot}}}'
        )

    def _schedule_beat(self, delay: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(delay, self._beat)

    def _beat(self) -> None:
        self._schedule_beat(limits.HEARTBEAT)
        self._behind |= views.drift(self._held.room, self._service.time.now()) != self._drift
        self._beat_due = True
        self._nudged.set()


class _Identified(BaseModel):
    id: Key


def _id_of(text: str | bytes) -> str | None:
    try:
        return _Identified.model_validate_json(text).id
    except ValidationError:
        return None


def _parse(shape: TypeAdapter[T], text: str | bytes) -> T:
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        raise invalid(error.errors()) from None


def _refusal(service: Service, refusal: RefusedError, command_id: str | None) -> str:
    service.metrics.refusals.labels(refusal.error).inc()
    body = RefusalMessage(
        error=refusal.error, reason=refusal.reason, id=command_id, status=refusal.status
    )
    return as_json(refusal, body)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _send(socket: WebSocket, text: str) -> None:
    try:
        await socket.send_text(text)
    except RuntimeError:  # how Starlette and uvicorn say that it has closed meanwhile
        raise WebSocketDisconnect from None
