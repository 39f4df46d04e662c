"""The time of a move under a steady load: against the first release, and with everyone rated.

python -m benchmarks.hosting.latency ../release
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
from pathlib import Path

from fourfold.server.run import allow_sockets
from tests.server.live import LiveServer

from .clients import Http
from .crowd import Run, matches, steady
from .seeding import PASSWORD, add_profiles, name_of
from .servers import CROWD, RELEASE_HELP, released_server

SIGN_INS = 100  # at once, a third of the way through


async def sign_in_together(port: int, after: float) -> None:
    async def sign_in(profile: int) -> None:
        http = Http(port)
        await http.ask("/api/sign-in", {"name": name_of(profile), "password": PASSWORD})
        http.close()

    await asyncio.sleep(after)
    await asyncio.gather(*map(sign_in, range(1, SIGN_INS + 1)))


async def measure(server: LiveServer, chosen: argparse.Namespace, *, rated: bool) -> Run:
    async with matches(server.port, chosen.games, rated=rated) as games:
        await asyncio.sleep(3)  # the crowd's arrival is not what is measured
        gc.disable()  # the clients' own pauses would count as the server's
        burst = sign_in_together(server.port, chosen.seconds / 3) if rated else asyncio.sleep(0)
        moves = steady(server, games, rate=chosen.rate, seconds=chosen.seconds, by_http=False)
        run, _ = await asyncio.gather(moves, burst)
        gc.enable()
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help=RELEASE_HELP)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rate", type=float, default=500, help="moves a second")
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    allow_sockets(2 * chosen.games)
    runs: dict[str, list[Run]] = {"first release": [], "guests": [], "rated, with sign-ins": []}
    for name in [*runs] * chosen.repeats:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "games.db")
            if rated := name.startswith("rated"):
                add_profiles(str(file), 2 * chosen.games)
            server = LiveServer(file, *CROWD, engine=False)
            if name == "first release":
                server = released_server(chosen.release, file, engine=False)
            with server:
                runs[name].append(asyncio.run(measure(server, chosen, rated=rated)))
    print(f"{2 * chosen.games:,} sockets, {chosen.rate:.0f} moves/s; medians of {chosen.repeats}")
    print(f"{'':<22}  p50 ms  p99 ms  CPU ms/move   each p99")
    for name, some in runs.items():
        p50, p99 = (statistics.median(run.ms(q) for run in some) for q in (0.5, 0.99))
        cost, each = (
            statistics.median(run.cpu_ms for run in some),
            [round(r.ms(0.99)) for r in some],
        )
        print(f"{name:<22}{p50:>8.1f}{p99:>8.1f}{cost:>13.2f}   {each}")


if __name__ == "__main__":
    main()
