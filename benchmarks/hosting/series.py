"""Short rated games through dying servers: is each archived once, and rated once?"""

import asyncio
import json
import random
import uuid
from collections import Counter
from contextlib import suppress
from typing import Any

from sqlalchemy import func, select

from fourfold.rules import Player
from fourfold.server.archive.rows import games
from fourfold.server.ratings.ratings import Standing, after_game, read_standings
from fourfold.server.storage.outbox import outbox

from .clients import Http
from .seeding import connected, token_of

_FIRST_WINS = "1212121"


class RatedSeries:
    """Profiles 1 to `players` meet at random, so that each rating depends on the games' order."""

    def __init__(self, ports: list[int], players: int, seed: int, pace: float) -> None:
        self.playing = True
        self.finished: list[str] = []
        self._ports, self._players, self._pace = ports, players, pace
        self._chance = random.Random(seed)

    async def play(self) -> None:
        """Game after game, until `playing` is false. Run several at once."""
        while self.playing:
            one, other = map(token_of, self._chance.sample(range(1, self._players + 1), 2))
            host = await self._ask("/api/rooms", {"rated": True}, token=one)
            guest = await self._ask("/api/join", {"code": host["code"]}, token=other)
            path, secrets = f"/api/rooms/{host['room']}/commands", [host["secret"], guest["secret"]]
            seen = await self._ask(path, {"type": "chat", "text": "Hello"}, secrets[0])
            secrets = secrets if seen["seat"] == "first" else secrets[::-1]
            for ply, move in enumerate(_FIRST_WINS[: self._chance.randint(2, 12)]):
                command = {"type": "move", "version": ply, "move": move}
                seen = await self._ask(path, command, secrets[ply % 2])
            if not seen["outcome"]:
                seen = await self._ask(path, {"type": "resign"}, self._chance.choice(secrets))
            self.finished.append(seen["game"])

    def is_rated(self, database: str) -> bool:
        with connected(database) as db:
            return not db.scalar(select(func.count()).select_from(outbox))

    def faults(self, database: str) -> list[str]:
        """Compares the archive with what was acknowledged, and the ratings with its replay."""
        replayed = dict.fromkeys(range(1, self._players + 1), Standing())
        with connected(database) as db:
            kept = db.execute(select(games).order_by(games.c.number)).all()
            stored = read_standings(db, "pop-out", replayed)
        for row in kept:
            game = json.loads(row.game)
            first, second = game["first"]["profile"], game["second"]["profile"]
            winner = Player(game["outcome"]["winner"])
            after = after_game(replayed[first], replayed[second], winner, row.ended)
            replayed[first], replayed[second] = after
        archived = Counter(row.id for row in kept) == Counter(self.finished)
        once = len({row.room for row in kept}) == len(kept)
        return ["the archive differs from the finished games"] * (not archived or not once) + [
            f"the rating of profile {profile} differs from the replay"
            for profile, standing in replayed.items()
            if stored.get(profile, Standing()) != standing
        ]

    async def _ask(self, path: str, body: dict[str, Any], secret: str = "", token: str = "") -> Any:
        """Sends a request until it is answered."""
        body = body | {"id": uuid.uuid4().hex}
        while True:
            await asyncio.sleep(self._chance.uniform(0, self._pace))
            http, status = Http(self._chance.choice(self._ports)), 503
            with suppress(OSError, EOFError):
                status, answer = await http.post(path, body, secret, token)
            http.close()
            if status != 503:
                assert status == 200, answer
                return json.loads(answer)
