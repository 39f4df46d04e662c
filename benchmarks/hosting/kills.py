"""Is any acknowledged move, finished game or rating lost or doubled when servers are killed?

python -m benchmarks.hosting.kills sqlite
python -m benchmarks.hosting.kills postgresql     two servers, and one crash of the database
"""

import argparse
import asyncio
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.server.live import LiveServer

from .chaos import RATED_PLAYERS, run_chaos
from .seeding import add_profiles
from .servers import CROWD, own_postgres


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"], nargs="?", default="sqlite")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--kills", type=int, default=50, choices=range(1, 99), metavar="1-98")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    with ExitStack() as stack:
        postgres = stack.enter_context(own_postgres()) if chosen.database != "sqlite" else None
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        databases = [postgres.new_database()] * 2 if postgres else [f"sqlite:///{folder}/games.db"]
        add_profiles(databases[0], RATED_PLAYERS)
        servers = [stack.enter_context(LiveServer(d, *CROWD, engine=False)) for d in databases]
        ledger = asyncio.run(
            run_chaos(
                servers,
                games=chosen.games,
                kills=chosen.kills,
                seed=chosen.seed,
                pace=0.4,
                restart_database=postgres.restart if postgres else None,
            )
        )
        crashes = sum(server.log.count("Traceback") for server in servers)
    rows = {"games": chosen.games, **ledger.counts, "tracebacks in the logs": crashes}
    for name, count in (rows | {"lost, doubled or disagreeing": len(ledger.faults)}).items():
        print(f"{name:<30}{count:>8,}")
    if ledger.faults:
        raise SystemExit("\n".join(ledger.faults[:20]))


if __name__ == "__main__":
    main()
