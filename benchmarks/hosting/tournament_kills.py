"""Is any pairing or result of a tournament lost or doubled when servers are killed?

python -m benchmarks.hosting.tournament_kills sqlite
python -m benchmarks.hosting.tournament_kills postgresql     two servers
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from sqlalchemy import func, select

from fourfold.server.archive.rows import games, read_game
from fourfold.server.rooms.rows import rooms
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from tests.server.live import LiveServer

from .servers import CROWD, own_postgres
from .tournament_clients import Hall

_AT_ONCE = 12  # games
_SCORES = {"first": (1, 0), "second": (0, 1), None: (0.5, 0.5)}


class Run:
    """Kills fall on the start of each round, and the others just after results drawn by lot."""

    def __init__(self, servers: list[LiveServer], entrants: int, rounds: int, kills: int) -> None:
        self.hall, self.servers = Hall([server.url for server in servers]), servers
        self.entrants, self.rounds, self.killed = entrants, rounds, 0
        self.paired: list[dict[str, Any]] = []  # as the organiser was told
        self.winners: dict[str, str | None] = {}  # by room, as the players were told
        self._round_kills = min(rounds, kills)
        results = range(1, entrants // 2 * rounds + 1)
        self._fatal = set(random.sample(results, kills - self._round_kills))
        self._killing, self._playing = asyncio.Lock(), asyncio.Semaphore(_AT_ONCE)

    async def play(self) -> dict[str, Any]:
        """Returns the last snapshot, with all the games."""
        await self.hall.open(self.entrants, rules="standard", rounds=self.rounds)
        for number in range(self.rounds):
            kills = [self._kill(random.uniform(0, 1))] if number < self._round_kills else []
            matches, *_ = await asyncio.gather(self.hall.next_round(), *kills)
            self.paired += matches
            await asyncio.gather(*map(self._finish, matches))
        seen: dict[str, Any] = await self.hall.ask(self.hall.path)
        return seen | dict(await self.hall.ask(f"{self.hall.path}/matches"))

    async def _finish(self, match: dict[str, Any]) -> None:
        async with self._playing:
            await self.hall.move(match, 0, "4")
            if random.random() < 0.2:
                await self.hall.act(match, "first", type="offer", kind="draw")
                room = await self.hall.act(match, "second", type="offer", kind="draw")
            else:
                room = await self.hall.act(match, random.choice(["first", "second"]), type="resign")
            self.winners[match["room"]] = room["outcome"]["winner"]
            if len(self.winners) in self._fatal:
                await self._kill(random.uniform(0, 0.04))

    async def _kill(self, after: float) -> None:
        async with self._killing:
            await asyncio.sleep(after)
            await asyncio.to_thread(random.choice(self.servers).restart)
            self.killed += 1


async def faults_of(run: Run, seen: dict[str, Any], url: str) -> list[str]:
    with closing(Database(read_address(url))) as database:
        archive = await database.read(lambda db: db.execute(select(games)).all())
        room_count = await database.read(lambda db: db.scalar(select(func.count(rooms.c.id))))
    played = [match for match in seen["matches"] if match["room"]]
    recount: Counter[str] = Counter()
    for game in map(read_game, archive):
        scores = _SCORES[game.outcome.winner]
        recount.update(dict(zip((game.first.name, game.second.name), scores, strict=True)))
    recount.update(f"Entrant {m['first']}" for m in seen["matches"] if m["basis"] == "bye")
    expected, keys = run.entrants // 2 * run.rounds, ("round", "first", "second", "room")
    checks = {
        "it is over": (seen["status"], seen["round"]) == ("over", run.rounds),
        "each game has one room and one entry in the archive": (
            len(played) == room_count == len(archive) == expected
        ),
        "the pairings are those that were announced": (
            [[m[key] for key in keys] for m in played]
            == [[m[key] for key in keys] for m in run.paired]
        ),
        "no pairing is repeated": len({frozenset((m["first"], m["second"])) for m in played})
        == expected,
        "the results are those that the players were told": all(
            m["result"] == (run.winners[m["room"]] or "draw") for m in played
        ),
        "the standings equal a recount of the archive": (
            {s["name"]: s["points"] for s in seen["standings"]} == recount
        ),
    }
    return [claim for claim, holds in checks.items() if not holds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"], nargs="?", default="sqlite")
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--kills", type=int, default=20, choices=range(99), metavar="0-98")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    random.seed(chosen.seed)
    with ExitStack() as stack:
        postgres = stack.enter_context(own_postgres()) if chosen.database != "sqlite" else None
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        databases = [postgres.new_database()] * 2 if postgres else [f"sqlite:///{folder}/games.db"]
        servers = [stack.enter_context(LiveServer(d, *CROWD, engine=False)) for d in databases]
        run = Run(servers, chosen.entrants, chosen.rounds, chosen.kills)
        seen = asyncio.run(run.play())
        crashes = sum(server.log.count("Traceback") for server in servers)
        for server in servers:
            server.kill()
        faults = asyncio.run(faults_of(run, seen, databases[0]))
    rows = {
        "games": len(run.winners),
        "kills": run.killed,
        "requests repeated": run.hall.repeats,
        "tracebacks in the logs": crashes,
        "checks that failed": len(faults),
    }
    for name, count in rows.items():
        print(f"{name:<30}{count:>8,}")
    if faults:
        raise SystemExit("\n".join(f"It is not so that {fault}." for fault in faults))


if __name__ == "__main__":
    main()
