"""Latency and memory of one server on SQLite under a steady load, then with its workers saturated.

python -m benchmarks.hosting.load
"""

import argparse
import asyncio
import gc
import json
import random
import tempfile
import uuid
from functools import partial
from pathlib import Path
from time import perf_counter

from fourfold.server.run import allow_sockets
from tests.server.live import LiveServer, children_of

from .clients import Http, Seat
from .crowd import Run, matches, steady
from .servers import CROWD, megabytes

COMPUTER_GAMES = 12


async def play_the_computer(port: int, replies: list[float]) -> None:
    """Random moves against "hard", without a pause, game after game."""
    http = Http(port)
    while True:
        made = await http.ask("/api/rooms", {"opponent": "hard"})
        seat, asked = Seat(made["room"], made["secret"]), None
        async with await seat.connect(port) as socket:
            version = -1
            async for text in socket:
                seen = json.loads(text).get("snapshot")
                if not seen or seen["version"] == version or seen["turn"] == "second":
                    continue
                if seen["outcome"]:
                    break
                if asked:
                    replies.append(perf_counter() - asked)
                version, asked = seen["version"], perf_counter()
                move = random.choice(seen["position"]["legal"])["move"]
                command = {"id": uuid.uuid4().hex, "type": "move", "version": version, "move": move}
                await socket.send(json.dumps(command))


async def first_reply(port: int) -> None:
    replies: list[float] = []
    game = asyncio.create_task(play_the_computer(port, replies))
    async with asyncio.timeout(600):  # the first run ever has to compile
        while not replies:
            await asyncio.sleep(0.1)
    game.cancel()


async def measure(server: LiveServer, count: int, rate: float, seconds: float) -> None:
    def report(name: str, run: Run) -> None:
        web = megabytes(server.process.pid)
        workers = sum(map(megabytes, children_of(server.process.pid)))
        delays = "".join(f"{run.ms(quantile):>8.1f}" for quantile in (0.5, 0.99, 1))
        print(f"{name:<28}{run.rate:>8.0f}{delays}{run.cpu_ms:>13.2f}{web:>8.0f}{workers:>12.0f}")

    await first_reply(server.port)
    idle = megabytes(server.process.pid)
    async with matches(server.port, count) as games:
        gc.disable()  # the clients' own pauses would count as the server's
        print(f"{count:,} games, {2 * count:,} sockets, {seconds:.0f} s each; idle: {idle:.0f} MB")
        print(f"{'moves':<28} moves/s  p50 ms  p99 ms  max ms  CPU ms/move  web MB  workers MB")
        phase = partial(steady, server, games, rate=rate, seconds=seconds)
        report("by socket, as pages do", await phase(by_http=False))
        each = 1000 * (megabytes(server.process.pid) - idle) / (2 * count)
        replies: list[float] = []
        rivals = [
            asyncio.create_task(play_the_computer(server.port, replies))
            for _ in range(COMPUTER_GAMES)
        ]
        await asyncio.sleep(5)  # the other workers start
        report("by socket, workers saturated", await phase(by_http=False))
        for rival in rivals:
            rival.cancel()
        await asyncio.sleep(5)  # their last searches end
        report("by HTTP, the fallback", await phase(by_http=True))
    print(f"Memory for each player: {each:.0f} KB")
    mean = sum(replies) / max(1, len(replies))
    print(f"{COMPUTER_GAMES} games against the computer: {len(replies)} replies, mean {mean:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=500, help="moves a second")
    parser.add_argument("--seconds", type=float, default=20)
    chosen = parser.parse_args()
    allow_sockets(2 * chosen.games)
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveServer(Path(folder, "a.db"), *CROWD) as server,
    ):
        asyncio.run(measure(server, chosen.games, chosen.rate, chosen.seconds))


if __name__ == "__main__":
    main()
