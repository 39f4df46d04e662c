"""What a move, a page of games, a profile and a leaderboard cost as a site grows tenfold.

python -m benchmarks.hosting.growth
"""

import argparse
import asyncio
import statistics
import tempfile
from contextlib import ExitStack
from time import perf_counter

import httpx

from tests.server.live import LiveServer

from .crowd import flat_out, matches
from .seeding import add_history, add_profiles, name_of
from .servers import CROWD

GAMES_A_PROFILE = 50  # as one of two players, so each has a hundred
READINGS = 100
REPEATS = 3
PAGES = {
    "a page of someone's games": "/api/profiles/{name}/games",
    "a profile's page": "/profile/{name}",
    "the leaderboard": "/leaderboard",
}


async def costs(server: LiveServer, players: int) -> dict[str, float]:
    """In milliseconds: the processor's for a move, and the median wait for each page."""
    async with matches(server.port, 100) as games:
        found = {"a move": (await flat_out(server, games, plies=20, by_http=False)).cpu_ms}
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as client:
        for page, path in PAGES.items():
            waits = []
            for profile in range(1, players, max(1, players // READINGS)):
                began = perf_counter()
                (await client.get(path.format(name=name_of(profile)))).raise_for_status()
                waits.append(1000 * (perf_counter() - began))
            found[page] = statistics.median(waits)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="and ten times as many")
    few = parser.parse_args().games
    runs: dict[int, list[dict[str, float]]] = {few: [], 10 * few: []}
    with ExitStack() as stack:
        folder, servers = stack.enter_context(tempfile.TemporaryDirectory()), {}
        for count in runs:
            database = f"sqlite:///{folder}/{count}.db"
            add_profiles(database, count // GAMES_A_PROFILE)
            add_history(database, count // GAMES_A_PROFILE, count)
            servers[count] = stack.enter_context(LiveServer(database, *CROWD, engine=False))
        for count in [*runs] * REPEATS:
            runs[count].append(asyncio.run(costs(servers[count], count // GAMES_A_PROFILE)))
    print(f"{'ms, with so many games':<28}{few:>12,}{10 * few:>12,}   ratio")
    for what in runs[few][0]:
        small, large = (statistics.median(run[what] for run in some) for some in runs.values())
        print(f"{what:<28}{small:>12.2f}{large:>12.2f}{large / small:>8.2f}")


if __name__ == "__main__":
    main()
