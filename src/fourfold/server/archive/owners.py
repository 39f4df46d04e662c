"""Which finished games are a profile's, and the one change that a kept game allows: a name."""

import json

from sqlalchemy import Connection, select

from fourfold.rules.outcome import PLAYERS
from fourfold.server.archive.rows import games, profile_games, written
from fourfold.server.identity.profile import Owner
from fourfold.server.rooms.room import GameEnded
from fourfold.server.storage.database import insert_new


def note_owners(db: Connection, ended: list[GameEnded]) -> None:
    """Lists games that have just been archived under their players' profiles."""
    if not any(game.first.profile or game.second.profile for game in ended):
        return
    query = select(games.c.id, games.c.number).where(games.c.id.in_([game.game for game in ended]))
    numbers = {row.id: row.number for row in db.execute(query)}
    rows = [
        {"profile": profile, "number": numbers[game.game], "side": side, "rated": game.rated}
        for game in ended
        for profile, side in {game.second.profile: "second", game.first.profile: "first"}.items()
        if profile
    ]
    db.execute(profile_games.insert(), rows)


def seats_of(db: Connection, profile: int) -> list[tuple[str, str]]:
    """The room and the secret's hash of each of the profile's finished games, newest first."""
    query = (
        select(games.c.room, games.c.first_secret, games.c.second_secret, profile_games.c.side)
        .join_from(profile_games, games)
        .where(profile_games.c.profile == profile)
        .order_by(profile_games.c.number.desc())
    )
    return [(row.room, row._mapping[f"{row.side}_secret"]) for row in db.execute(query)]


def hand_over(
    db: Connection, room: str, secret_hash: str, former: int | None, heir: Owner | None
) -> None:
    """Passes the games of one seat from the `former` profile to the `heir`.

    Without a former one, only a guest's games pass. Without an heir, the name is erased. A name
    that was a profile's follows it; a guest's stays as it was.
    """
    for row in db.execute(select(games).where(games.c.room == room)).all():
        stored = json.loads(row.game)
        for side in PLAYERS:
            player = stored[side]
            named = player.get("kind", "guest") != "guest"
            if row._mapping[f"{side}_secret"] != secret_hash:
                continue
            if named and player["profile"] != former:
                continue
            listed = profile_games.c.number == row.number, profile_games.c.profile == former
            db.execute(profile_games.delete().where(*listed))
            if heir:
                entry = {"number": row.number, "side": side, "rated": stored.get("rated", False)}
                insert_new(db, profile_games, entry | {"profile": heir.profile})
            if heir is None or named:
                player |= {"name": heir.name} if heir else {"name": "", "kind": "guest"}
                this = games.c.number == row.number
                db.execute(games.update().where(this).values(game=written(stored)))
