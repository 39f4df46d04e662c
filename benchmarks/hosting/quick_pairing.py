"""A crowd joins quick pairing at once, on two servers: is anybody paired twice?

python -m benchmarks.hosting.quick_pairing
"""

import argparse
import asyncio
import json
import random
import uuid
from collections import Counter
from contextlib import ExitStack
from time import perf_counter

from sqlalchemy import select

from fourfold.server.rooms.open_seats import open_seats
from fourfold.server.run import allow_sockets
from tests.server.live import LiveServer

from .clients import Http
from .seeding import add_profiles, connected, token_of
from .servers import CROWD, own_postgres

ASKING_SECONDS = 1.5  # as pages do


async def seek(profile: int, ports: list[int]) -> tuple[str, float]:
    """The room that it is given, and how long that took. It asks either server."""
    asked, began = {"id": uuid.uuid4().hex, "clock": {"minutes": 5}}, perf_counter()
    while True:
        http = Http(random.choice(ports))
        status, answer = await http.post("/api/pairing", asked, token=token_of(profile))
        http.close()
        assert status in (200, 503), answer
        if seat := json.loads(answer).get("seat"):
            return seat["room"], perf_counter() - began
        await asyncio.sleep(ASKING_SECONDS)


async def crowd(players: int, ports: list[int]) -> list[tuple[str, float]]:
    async with asyncio.timeout(120):
        return await asyncio.gather(*(seek(profile, ports) for profile in range(1, players + 1)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=500)
    players = 2 * parser.parse_args().pairs
    allow_sockets(players)
    with ExitStack() as stack:
        database = stack.enter_context(own_postgres()).new_database()
        add_profiles(database, players)
        servers = [stack.enter_context(LiveServer(database, *CROWD, engine=False)) for _ in "ab"]
        seated = asyncio.run(crowd(players, [server.port for server in servers]))
        with connected(database) as db:
            stored = db.execute(select(open_seats.c.profile, open_seats.c.room)).all()
    told = [(profile, room) for profile, (room, _) in enumerate(seated, 1)]
    twice = sum(count > 1 for count in Counter(row.profile for row in stored).values())
    print(
        f"{players:,} players in {len({room for _, room in told}):,} rooms; paired twice: {twice}"
    )
    print(f"the last had a seat after {max(seconds for _, seconds in seated):.1f} s")
    if sorted(map(tuple, stored)) != told:
        raise SystemExit("the database has other seats than the players were told of")


if __name__ == "__main__":
    main()
