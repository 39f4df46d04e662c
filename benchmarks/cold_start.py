"""The first minute of a new site: replies and reviews for a class, with nothing compiled yet.

python -m benchmarks.cold_start

Each part starts a server of its own on loopback, with default settings.
"""

import asyncio
import itertools
import tempfile
import time
import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path

import httpx

from fourfold import Engine, Game
from fourfold.engine.levels import LEVELS
from fourfold.variants import variant_classes
from tests.server.live import LiveServer

from .hosting.servers import shared_megabytes
from .review_load import ask, usual_game

CLASS = 30
GAMES = [variant.name for variant in variant_classes()]


async def first_reply(client: httpx.AsyncClient, rules: str, level: str) -> float:
    """Seconds from asking for a game to the computer's answer to a first move."""
    began, opening = time.perf_counter(), str(Game(rules).legal_moves()[2])
    asked = {"rules": rules, "opponent": level, "side": "first", "id": uuid.uuid4().hex}
    made = await client.post("/api/rooms", json=asked | {"moves": [opening]})
    room = f"/api/rooms/{made.raise_for_status().json()['room']}"
    while len((await client.get(room)).json()["moves"]) < 2:
        await asyncio.sleep(0.1)
    return time.perf_counter() - began


async def whole_class(client: httpx.AsyncClient) -> None:
    pairs = list(zip(itertools.cycle(GAMES), itertools.cycle(LEVELS), range(CLASS), strict=False))
    seconds = await asyncio.gather(*(first_reply(client, game, level) for game, level, _ in pairs))
    easy = max(s for s, (_, level, _) in zip(seconds, pairs, strict=True) if level == "easy")
    print(f"{CLASS} games at once, the slowest first reply: {max(seconds):.1f} s (target: 10)")
    print(f"  at easy: {easy:.1f} s (target: 3)")


async def one_visitor(client: httpx.AsyncClient) -> None:
    for level, target in (("medium", 1), ("best", 4), ("hard", 4)):
        slowest = max([await first_reply(client, game, level) for game in GAMES])
        print(f"one visitor at {level}, the slowest game: {slowest:.1f} s (target: {target})")


async def reviews(client: httpx.AsyncClient, games: list[Game]) -> None:
    async def review(game: Game) -> float:
        await ask(client, "review", game)
        return time.perf_counter() - began

    began = time.perf_counter()
    seconds = await asyncio.gather(*map(review, games))
    print(f"{CLASS} reviews at once, warm: the last {max(seconds):.0f} s (target: 60)")
    print(f"  the first: {min(seconds):.1f} s")


async def visit(server: LiveServer, part: Callable[[httpx.AsyncClient], Awaitable[None]]) -> None:
    async with httpx.AsyncClient(base_url=server.url, timeout=600, trust_env=False) as client:
        visiting, peak = asyncio.ensure_future(part(client)), 0.0
        while not visiting.done():
            peak = max(peak, await asyncio.to_thread(shared_megabytes, server.process.pid))
            await asyncio.wait([visiting], timeout=1)
        visiting.result()
    print(f"  all processes, as PSS: {peak:.0f} MB (target: 1,000)")


def run(part: Callable[[httpx.AsyncClient], Awaitable[None]], *, cold: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cache = {"FOURFOLD_CACHE": f"{folder}/cache"} if cold else {}
        with LiveServer(Path(folder, "games.db"), environment=cache) as server:
            time.sleep(2)  # the host reads the address out
            asyncio.run(visit(server, part))


def main() -> None:
    run(whole_class, cold=True)
    run(one_visitor, cold=True)
    engine = Engine()
    for name in GAMES:
        engine.warm(Game(name))
    games = [usual_game(engine, GAMES[seed % len(GAMES)], seed) for seed in range(CLASS)]
    run(lambda client: reviews(client, games), cold=False)


if __name__ == "__main__":
    main()
