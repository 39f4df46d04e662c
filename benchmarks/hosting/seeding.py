"""Fills a database directly, where asking the server would take minutes."""

import json
import random
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, NullPool, create_engine

from fourfold.server import keys
from fourfold.server.archive.rows import FORMAT, games, profile_games
from fourfold.server.identity.names import skeleton
from fourfold.server.identity.rows import profiles, sign_ins
from fourfold.server.profiles.passwords import hash_password
from fourfold.server.ratings.rows import ratings
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database

from .clients import script

PASSWORD = "a benchmark's"
_CHUNK = 20_000


def name_of(profile: int) -> str:
    return f"Player {profile}"


def token_of(profile: int) -> str:
    return f"token-{profile}"


@contextmanager
def connected(database: str) -> Iterator[Connection]:
    """One transaction on a database that is made or upgraded first."""
    url = read_address(database)
    Database(url).close()
    with create_engine(url, poolclass=NullPool).begin() as db:
        yield db


def add_profiles(database: str, count: int) -> None:
    """Profiles 1 to `count` of a new database, each signed in."""
    hashed, numbers = hash_password(PASSWORD), range(1, count + 1)
    usual = {"password": hashed, "created": 0, "seen": 4e9}  # so that no visit is noted
    named = [{"name": name_of(n), "skeleton": skeleton(name_of(n)), **usual} for n in numbers]
    tokens = [{"token": keys.hashed(token_of(n)), "profile": n, "created": 0} for n in numbers]
    with connected(database) as db:
        db.execute(profiles.insert(), named)
        db.execute(sign_ins.insert(), tokens)


def add_history(database: str, players: int, count: int) -> None:
    """So many finished, rated games among those profiles, and a rating for each profile."""
    chance = random.Random(1)
    player = {"name": "Someone", "computer": None}
    outcome = {"winner": None, "reason": "agreement", "explanation": "by agreement"}
    played = {"rules": "pop-out", "title": "Pop Out", "moves": " ".join(script(0)[:24]), "round": 1}
    sides = {"first": player, "second": player, "clock": None, "outcome": outcome, "rated": True}
    stored = json.dumps({"format": FORMAT, **played, **sides})
    with connected(database) as db:
        for start in range(1, count + 1, _CHUNK):
            kept, listed = [], []
            for number in range(start, min(start + _CHUNK, count + 1)):
                ids = {key: chance.randbytes(11).hex() for key in ("id", "room")}
                secrets = {f"{s}_secret": chance.randbytes(32).hex() for s in ("first", "second")}
                kept.append({"number": number, "ended": number, "game": stored, **ids, **secrets})
                pair = zip(
                    chance.sample(range(1, players + 1), 2), ("first", "second"), strict=True
                )
                listed += [
                    {"profile": profile, "number": number, "side": side, "rated": True}
                    for profile, side in pair
                ]
            db.execute(games.insert(), kept)
            db.execute(profile_games.insert(), listed)
        settled = {
            "rules": "pop-out",
            "deviation": 60,
            "volatility": 0.06,
            "games": 100,
            "played": 0,
        }
        values = {profile: chance.gauss(1500, 200) for profile in range(1, players + 1)}
        rated = [{"profile": p, "rating": r, "ranked": r, **settled} for p, r in values.items()]
        db.execute(ratings.insert(), rated)
