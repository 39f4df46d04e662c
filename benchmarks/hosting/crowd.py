"""Many games between people, and the time from a move sent to the opponent seeing it."""

import asyncio
import itertools
import json
import random
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from time import perf_counter

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from tests.server.live import LiveServer

from .clients import Http, Seat, script, seat_two
from .seeding import token_of
from .servers import cpu_seconds

_VERSION = re.compile(rb'"version": ?(\d+)')


class Match:
    def __init__(self, port: int, seats: tuple[Seat, Seat], seed: int) -> None:
        self._port, self._seats, self._moves = port, seats, script(seed)
        self._https = Http(port), Http(port)
        self._sockets: list[ClientConnection] = []
        self._readers: list[asyncio.Task[None]] = []
        self._seen: asyncio.Future[float] | None = None
        self.version = 0

    async def open(self) -> None:
        for side, seat in enumerate(self._seats):
            self._sockets.append(await seat.connect(self._port))
            await self._sockets[side].recv()
            self._readers.append(asyncio.create_task(self._read(side)))
            self._https[side].encodings = "gzip"

    async def move(self, *, by_http: bool) -> float:
        """Plays the next move, and returns the seconds until the opponent had it."""
        side, version = self.version % 2, self.version
        command = {"id": str(version), "type": "move", "version": version}
        command["move"] = self._moves[version]
        self._seen = seen = asyncio.get_running_loop().create_future()
        sent = perf_counter()
        if by_http:
            seat = self._seats[side]
            status, answer = await self._https[side].post(seat.commands, command, seat.secret)
            assert status == 200, answer
        else:
            await self._sockets[side].send(json.dumps(command))
        arrived: float = await seen
        return arrived - sent

    def close(self) -> None:
        for socket, http in zip(self._sockets, self._https, strict=False):
            socket.transport.abort()
            http.close()

    async def _read(self, side: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                found = _VERSION.search(await self._sockets[side].recv(decode=False))
                waiting = side != self.version % 2
                if self._seen and waiting and found and int(found[1]) == self.version + 1:
                    self.version += 1
                    self._seen.set_result(perf_counter())


@asynccontextmanager
async def matches(
    port: int, count: int, *, relayed: bool = False, rated: bool = False
) -> AsyncIterator[list[Match]]:
    """Games with a clock, each with two open sockets. A relay needs no seats to be dealt.

    `rated` needs two seeded profiles for each game.
    """
    made: list[Match] = []
    numbers = iter(range(count))

    async def make() -> None:
        http = Http(port)
        for number in numbers:
            seats = Seat(str(number), "first"), Seat(str(number), "second")
            if not relayed:
                tokens = (token_of(2 * number + 1), token_of(2 * number + 2)) if rated else ("", "")
                seats = await seat_two(http, tokens, clock={"minutes": 30, "increment": 2})
            made.append(match := Match(port, seats, number % 10))
            await match.open()
        http.close()

    try:
        await asyncio.gather(*(make() for _ in range(20)))
        yield made
    finally:
        for match in made:
            match.close()


@dataclass
class Run:
    delays: list[float]
    seconds: float
    cpu: float

    @property
    def rate(self) -> float:
        return len(self.delays) / self.seconds

    @property
    def cpu_ms(self) -> float:
        """For each move."""
        return 1000 * self.cpu / len(self.delays)

    def ms(self, quantile: float) -> float:
        return 1000 * sorted(self.delays)[int(quantile * (len(self.delays) - 1))]


async def steady(
    server: LiveServer, games: list[Match], *, rate: float, seconds: float, by_http: bool
) -> Run:
    """Moves come at random moments, however slow the server is, and count from those moments."""
    chance, delays = random.Random(1), []
    locks = [asyncio.Lock() for _ in games]

    async def move(number: int, due: float) -> None:
        async with locks[number]:
            late = perf_counter() - due
            delays.append(late + await games[number].move(by_http=by_http))

    cpu, began = cpu_seconds(server), perf_counter()
    due, turns = began, itertools.cycle(range(len(games)))
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as group:
        while (due := due + chance.expovariate(rate)) < began + seconds:
            await asyncio.sleep(due - perf_counter())
            group.create_task(move(next(turns), due))
    return Run(delays, perf_counter() - began, cpu_seconds(server) - cpu)


async def flat_out(server: LiveServer, games: list[Match], *, plies: int, by_http: bool) -> Run:
    """Each game makes its next move as soon as the last has been seen."""
    delays = []

    async def play(game: Match) -> None:
        for _ in range(plies):
            delays.append(await game.move(by_http=by_http))

    cpu, began = cpu_seconds(server), perf_counter()
    async with asyncio.timeout(120):
        await asyncio.gather(*map(play, games))
    return Run(delays, perf_counter() - began, cpu_seconds(server) - cpu)
