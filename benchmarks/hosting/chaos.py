"""Plays games through dying servers, dropped sockets and repeated commands, and keeps count."""

import asyncio
import json
import random
import uuid
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from tests.server.live import LiveServer
from tests.server.stores import store_of

from .clients import SCRIPT_PLIES, Http, Seat, script, seat_two
from .series import RatedSeries

_BROKEN = (OSError, EOFError, WebSocketException)
_CHAT_LINES = 15  # for each seat: within the burst, and all are kept
_SETTLING = 90.0
RATED_PLAYERS = 8


@dataclass
class Ledger:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    playing: bool = True
    plies_allowed: int = 0  # so that no game uses up its script while a server restarts


@dataclass
class _Match:
    moves: tuple[str, ...]
    acknowledged: int = 0
    announced: int = 0  # the highest revision that any server has told of
    lines: list[str] = field(default_factory=list)


class _Player:
    """It learns of the opponent's moves from its socket alone, so a lost one stalls the game."""

    def __init__(
        self, seat: Seat, match: _Match, ports: list[int], ledger: Ledger, seed: float, pace: float
    ) -> None:
        self.seat, self.match, self.idle = seat, match, False
        self.seen: dict[str, Any] = {"revision": -1, "version": 0, "turn": "", "seat": None}
        self._ports, self._ledger, self._pace = ports, ledger, pace
        self._chance = random.Random(seed)
        self._socket: ClientConnection | None = None

    async def listen(self) -> None:
        while True:
            with suppress(*_BROKEN):
                promised = self.match.announced
                self._socket = socket = await self.seat.connect(self._chance.choice(self._ports))
                try:
                    async for text in socket:
                        if snapshot := json.loads(text).get("snapshot"):
                            self._learn(snapshot, promised)
                finally:
                    socket.transport.abort()
            await asyncio.sleep(self._chance.uniform(0.1, 0.2 + 2 * self._pace))

    async def play(self) -> None:
        said = 0
        while self._ledger.playing:
            await asyncio.sleep(self._chance.uniform(0, self._pace))
            version = self.seen["version"]
            if self.seen["turn"] != self.seen["seat"] or version >= self._ledger.plies_allowed:
                continue
            await self._deliver(type="move", version=version, move=self.match.moves[version])
            self.match.acknowledged = max(self.match.acknowledged, version + 1)
            self._ledger.counts["moves acknowledged"] += 1
            # A move's version would hide a repeat that got through. A chat line has only its id.
            if said < _CHAT_LINES and self._chance.random() < 0.3:
                said += 1
                self.match.lines.append(line := f"{self.seen['seat']} {said}")
                await self._deliver(type="chat", text=line)
            if self._socket and self._chance.random() < 0.1:
                self._socket.transport.abort()
                self._ledger.counts["sockets dropped"] += 1
        self.idle = True

    async def _deliver(self, **fields: object) -> None:
        """Sends a command until it is acknowledged, and at times again after that."""
        command = {"id": uuid.uuid4().hex, **fields}
        if self._socket and self._chance.random() < 0.3:
            with suppress(*_BROKEN):
                await self._socket.send(json.dumps(command))
                self._ledger.counts["commands repeated"] += 1
        while True:
            http, status = Http(self._chance.choice(self._ports)), 503
            promised = self.match.announced
            with suppress(*_BROKEN):
                status, body = await http.post(self.seat.commands, command, self.seat.secret)
            http.close()
            if status == 200:
                self._learn(json.loads(body), promised)
                if self._chance.random() < 0.8:
                    return
                self._ledger.counts["commands repeated"] += 1
            elif status == 503:
                await asyncio.sleep(self._chance.uniform(0.1, 0.2 + 2 * self._pace))
            else:
                self._ledger.faults.append(f"{fields} was refused: {body[:100]!r}")
                return

    def _learn(self, snapshot: dict[str, Any], promised: int) -> None:
        revision = snapshot["revision"]
        if revision < promised:
            self._ledger.faults.append(f"revision {promised} was told of, then lost")
        self.match.announced = max(self.match.announced, revision)
        if revision >= self.seen["revision"]:
            self.seen = snapshot


async def run_chaos(
    servers: Sequence[LiveServer],
    *,
    games: int,
    kills: int,
    seed: int,
    pace: float,
    restart_database: Callable[[], None] | None = None,
) -> Ledger:
    """Between two kills, the games make about one move each. Short rated games run beside them.

    The database must have been seeded with RATED_PLAYERS profiles.
    """
    chance, ledger, ports = random.Random(seed), Ledger(), [server.port for server in servers]
    http, players = Http(ports[0]), []
    for number in range(games):
        match = _Match(script(seed + number % 20))
        for seat in await seat_two(http):
            players.append(_Player(seat, match, ports, ledger, chance.random(), pace))
    http.close()

    async def progress() -> None:
        ledger.plies_allowed += SCRIPT_PLIES // (kills + 2)
        goal = ledger.counts["moves acknowledged"] + games * chance.uniform(0.5, 1.5)
        if not await _until(lambda: ledger.counts["moves acknowledged"] >= goal):
            ledger.faults.append("play came to a halt")

    tasks = [asyncio.create_task(job()) for p in players for job in (p.listen, p.play)]
    series = RatedSeries(ports, RATED_PLAYERS, seed, pace / 4)
    tables = [asyncio.create_task(series.play()) for _ in range(max(4, games // 10))]
    tasks += tables
    try:
        for kill in range(kills):
            await progress()
            if ledger.faults:
                return ledger
            await asyncio.to_thread(chance.choice(servers).restart)
            ledger.counts["kills"] += 1
            if restart_database and kill == kills // 2:
                await progress()
                await asyncio.to_thread(restart_database)
                ledger.counts["database restarts"] += 1
        await progress()
        ledger.playing = series.playing = False
        await _until(lambda: all(p.idle for p in players) and not any(map(_differs, players)))
        database = servers[0].database
        await _audit(database, players, ledger)
        await _until(lambda: all(table.done() for table in tables) and series.is_rated(database))
        ledger.counts["rated games finished"] = len(series.finished)
        ledger.faults += series.faults(database)
    finally:
        for task in tasks:
            task.cancel()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        ledger.faults += [repr(end) for end in ends if isinstance(end, Exception)]
    return ledger


async def _until(condition: Callable[[], bool]) -> bool:
    for _ in range(int(_SETTLING / 0.01)):
        if condition():
            return True
        await asyncio.sleep(0.01)
    return False


def _differs(player: _Player) -> bool:
    lines = [line["text"] for line in player.seen.get("chat", ())]
    return not _is_right(player.match, player.seen.get("moves", ()), lines)


def _is_right(match: _Match, moves: Sequence[str], lines: list[str]) -> bool:
    played = match.moves[: match.acknowledged]
    return tuple(moves) == played and sorted(lines) == sorted(match.lines)


async def _audit(url: str, players: list[_Player], ledger: Ledger) -> None:
    database = Database(read_address(url))
    try:
        stored = await store_of(database).load_many({player.seat.room for player in players})
    finally:
        database.close()
    rooms = {room.id: room for room in stored}
    for player in players:
        room = rooms[player.seat.room]
        if not _is_right(player.match, room.game.moves, [said.text for said in room.chat]):
            ledger.faults.append(f"the database has other moves or chat in room {room.id}")
        if _differs(player):
            ledger.faults.append(f"a player sees other moves or chat in room {room.id}")
    ledger.counts["moves stored"] = sum(len(room.game.moves) for room in stored)
