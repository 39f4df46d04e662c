"""Analysis and review: how long they take, and what twenty reviews cost a game in progress.

python -m benchmarks.review_load [--rules pop-out standard ...] [--positions N] [--replies N]

It starts a server of its own on loopback. The first run also compiles, which is not timed.
"""

import argparse
import asyncio
import json
import random
import statistics
import tempfile
import time
import uuid
from pathlib import Path
from typing import Any

import httpx

from fourfold import Engine, Game
from tests.server.live import LiveServer

REVIEWS_AT_ONCE = 20
LEVEL = "hard"


def usual_game(engine: Engine, rules: str, seed: int) -> Game:
    """Medium against itself."""
    game = Game(rules)
    game.fill_setup(seed)
    while not game.outcome:
        game.play(engine.choose(game, "medium", seed))
    return game


def time_analysis(engine: Engine, count: int) -> None:
    """Standard positions of 0 to 19 plies, the hardest kind, each from empty tables."""
    chance, seconds, exact = random.Random(1), [], 0
    engine.warm(Game("standard"))
    for index in range(count):
        game = Game("standard")
        while len(game.moves) < index % 20:
            game.play(engine.choose(game, chance.choice(["easy", "medium"]), index))
            if game.outcome:
                game = Game("standard")
        engine.clear()
        started = time.perf_counter()
        exact += all(verdict.exact for verdict in engine.analyse(game).values())
        seconds.append(time.perf_counter() - started)
    print(
        f"analyse, Standard: {exact} of {count} positions wholly exact, "
        f"mean {statistics.mean(seconds):.2f} s, slowest {max(seconds):.2f} s (target: under 3)"
    )


async def ask(client: httpx.AsyncClient, route: str, game: Game) -> Any:
    """A stream's last event."""
    answer = await client.post(f"/api/{route}", json={"rules": game.rules, "moves": game.moves})
    event = json.loads(answer.raise_for_status().text.rpartition("data:")[2])
    if event["type"] == "failed":
        raise SystemExit(event["reason"])
    return event


async def time_review(client: httpx.AsyncClient, game: Game) -> None:
    await ask(client, "hint", Game(game.rules))  # so that the worker has compiled
    started = time.perf_counter()
    values = (await ask(client, "review", game))["values"]
    first = time.perf_counter()
    await ask(client, "review", game)
    proven = sum(value["proven"] for value in values)
    print(
        f"review, {game.rules}: {first - started:.1f} s (target: under 15), "
        f"{proven} of {len(values)} positions proven; again {time.perf_counter() - first:.3f} s"
    )


async def reply_times(client: httpx.AsyncClient, count: int) -> list[float]:
    """From a move in Pop Out to the computer's answer, after the same openings each time."""
    times = []
    for index in range(count):
        opening = {"opponent": LEVEL, "side": "first", "moves": f"4 {index % 7 + 1}"}
        seat = (await client.post("/api/rooms", json=opening)).raise_for_status().json()
        room, bearer = f"/api/rooms/{seat['room']}", {"Authorization": f"Bearer {seat['secret']}"}
        version = (await client.get(room)).json()["version"]
        move = {"id": uuid.uuid4().hex, "type": "move", "version": version, "move": "3"}
        started = time.perf_counter()
        (await client.post(f"{room}/commands", json=move, headers=bearer)).raise_for_status()
        while len((await client.get(room)).json()["moves"]) < 4:
            await asyncio.sleep(0.02)
        times.append(time.perf_counter() - started)
    return times


async def time_replies(client: httpx.AsyncClient, games: list[Game], count: int) -> None:
    await reply_times(client, 1)
    alone = await reply_times(client, count)
    reviews = [asyncio.create_task(ask(client, "review", game)) for game in games]
    await asyncio.sleep(1)
    loaded = await reply_times(client, count)
    for review in reviews:
        review.result() if review.done() else review.cancel()  # a refusal would flatter the result
    waiting = sum(not review.done() for review in reviews)
    await asyncio.wait(reviews)
    for name, times in (("alone", alone), (f"with {len(games)} reviews", loaded)):
        print(f"{LEVEL}'s reply {name}: mean {statistics.mean(times):.2f} s, most {max(times):.2f}")
    added = max(later - earlier for earlier, later in zip(alone, loaded, strict=True))
    print(f"added at most {added:.2f} s (target: 1); {waiting} reviews were still under way")


async def over_http(url: str, engine: Engine, rules: list[str], replies: int) -> None:
    async with httpx.AsyncClient(base_url=url, timeout=900, trust_env=False) as client:
        for name in rules:
            await time_review(client, usual_game(engine, name, 0))
        games = [usual_game(engine, "pop-out", seed + 1) for seed in range(REVIEWS_AT_ONCE)]
        await time_replies(client, games, replies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=["standard", "pop-out", "qubic"])
    parser.add_argument("--positions", type=int, default=60, help="of Standard, to analyse")
    parser.add_argument("--replies", type=int, default=14, help="with and without the reviews")
    options, engine = parser.parse_args(), Engine()
    time_analysis(engine, options.positions)
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder, "a.db")) as server:
        asyncio.run(over_http(server.url, engine, options.rules, options.replies))


if __name__ == "__main__":
    main()
