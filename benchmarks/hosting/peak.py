"""Peak moves a second, against the first release and against a bare relay.

python -m benchmarks.hosting.peak ../release
"""

import argparse
import asyncio
import statistics
import tempfile
from pathlib import Path

from tests.server.live import LiveServer

from .crowd import Run, flat_out, matches
from .servers import CROWD, RELEASE_HELP, released_server

GAMES = 100
PLIES = 40


class Relay(LiveServer):
    module = "benchmarks.hosting.relay"


def measure(server: LiveServer, *, by_http: bool = False) -> Run:
    async def run() -> Run:
        relayed = isinstance(server, Relay)
        async with matches(server.port, GAMES, relayed=relayed) as games:
            return await flat_out(
                server, games, plies=PLIES * (5 if relayed else 1), by_http=by_http
            )

    with server:
        return asyncio.run(run())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help=RELEASE_HELP)
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    runs: dict[str, list[Run]] = {}
    for _ in range(chosen.repeats):
        with tempfile.TemporaryDirectory() as folder:
            old = released_server(chosen.release, Path(folder, "old.db"), engine=False)
            new = LiveServer(Path(folder, "new.db"), *CROWD, engine=False)
            runs.setdefault("bare relay", []).append(measure(Relay("")))
            runs.setdefault("first release", []).append(measure(old))
            runs.setdefault("by socket", []).append(measure(new))
            runs.setdefault("by HTTP", []).append(measure(new, by_http=True))
    print(f"{GAMES} games flat out on SQLite, median of {chosen.repeats}")
    print(f"{'':<16}{'moves/s':>9}{'of release':>12}{'of relay':>10}{'CPU ms/move':>13}")
    rates = {name: statistics.median(run.rate for run in some) for name, some in runs.items()}
    for name, rate in rates.items():
        cost = statistics.median(run.cpu_ms for run in runs[name])
        shares = f"{rate / rates['first release']:>12.2f}{rate / rates['bare relay']:>10.2f}"
        print(f"{name:<16}{rate:>9,.0f}{shares}{cost:>13.3f}")


if __name__ == "__main__":
    main()
