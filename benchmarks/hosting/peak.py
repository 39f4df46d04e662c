"""Peak moves a second against a bare relay, and the cost of a move as finished games pile up.

python -m benchmarks.hosting.peak
"""

import argparse
import asyncio
import secrets
import statistics
import tempfile
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from fourfold import Game, Outcome
from fourfold.server.rooms.messages.commands import CreateRoom
from fourfold.server.rooms.room import Join, Now, apply, open_room
from fourfold.server.rooms.rows import columns, rooms
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from tests.server.live import LiveServer

from .clients import script
from .crowd import Run, flat_out, matches
from .servers import CROWD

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


def with_finished_games(file: Path, count: int) -> Path:
    now = Now(0, 0, {})
    room = open_room(CreateRoom(), now, room_id="", secret_hash="0" * 64, invitation="", seed=0)
    room = apply(room, Join("1" * 64, "", ""), now)
    room.game = Game("pop-out", script(0)[:24])
    room.ending = Outcome(None, "agreement")
    for seat in room.seats:
        seat.receipts = "0123456789ab " * 12
    assert room.status == "over"
    row, url = columns(room), read_address(str(file))
    Database(url).close()
    rows = [row | {key: secrets.token_hex(11) for key in ("id", "join_key")} for _ in range(count)]
    with create_engine(url, poolclass=NullPool).begin() as db:
        db.execute(rooms.insert(), rows)
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--finished", type=int, default=20_000, help="and ten times as many")
    parser.add_argument("--repeats", type=int, default=3)
    chosen = parser.parse_args()
    runs: dict[str, list[Run]] = {}
    with tempfile.TemporaryDirectory() as folder:
        few, many = chosen.finished, 10 * chosen.finished
        files = {n: with_finished_games(Path(folder, f"{n}.db"), n) for n in (few, many)}
        for _ in range(chosen.repeats):
            runs.setdefault("bare relay", []).append(measure(Relay("")))
            for count, by_http in ((few, False), (many, False), (few, True)):
                name = f"{count:,} finished games, by {'HTTP' if by_http else 'socket'}"
                server = LiveServer(files[count], *CROWD, engine=False)
                runs.setdefault(name, []).append(measure(server, by_http=by_http))
    print(f"{GAMES} games flat out on SQLite, median of {chosen.repeats}")
    print(f"{'':<36}{'moves/s':>9}{'of relay':>10}{'CPU ms/move':>13}{'of relay':>10}")
    rates = {name: statistics.median(run.rate for run in some) for name, some in runs.items()}
    costs = {name: statistics.median(run.cpu_ms for run in some) for name, some in runs.items()}
    for name in runs:
        by_rate, by_cost = rates[name] / rates["bare relay"], costs["bare relay"] / costs[name]
        print(f"{name:<36}{rates[name]:>9,.0f}{by_rate:>10.2f}{costs[name]:>13.3f}{by_cost:>10.2f}")


if __name__ == "__main__":
    main()
