"""The archive, with the finished rooms in it, and the outbox.

It reads and writes the formats of its own day, so it imports nothing of the server.
"""

import base64
import hmac
import json
import logging
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

from fourfold import FourfoldError, Game

revision = "0002"
down_revision = "0001"

log = logging.getLogger("fourfold.server.storage")

_SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_KEEP_UNFINISHED = 90 * 86_400
_ENDINGS = {
    "resignation": "by resignation",
    "agreement": "by agreement",
    "timeout": "on time",
    "abandonment": "by abandonment",
}


def upgrade() -> None:
    op.create_table(
        "outbox",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("subscriber", sa.String, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("fact", sa.Text, nullable=False),
    )
    op.create_index("outbox_subscriber", "outbox", ["subscriber", "id"])
    games = op.create_table(
        "games",
        sa.Column("number", _SERIAL, primary_key=True),
        sa.Column("id", sa.String, nullable=False, unique=True),
        sa.Column("room", sa.String, nullable=False),
        sa.Column("first_secret", sa.String, nullable=False),
        sa.Column("second_secret", sa.String, nullable=False),
        sa.Column("ended", sa.Double, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
    )
    op.create_index("games_room", "games", ["room", "number"])
    op.create_index("games_ended", "games", ["ended"])
    db = op.get_bind()
    if db.dialect.name == "postgresql":
        # A first-release server that is still up would end games without archiving them. This
        # refuses its writes, and its lock keeps the rooms still while they are read below.
        op.execute(
            "ALTER TABLE rooms ADD CONSTRAINT rooms_format "
            "CHECK (left(state, 12) <> '{\"format\"\\:1,') NOT VALID"
        )
    _archive_finished_rooms(db, games)


def _archive_finished_rooms(db: sa.Connection, games: sa.Table) -> None:
    rooms = sa.table("rooms", sa.column("expires"), sa.column("state"))
    query = sa.select(rooms).where(rooms.c.expires.is_not(None)).order_by(rooms.c.expires)
    archived = unreadable = 0
    for some in db.execute(query.execution_options(yield_per=1000)).partitions():
        rows = []
        for expires, state in some:
            try:
                room = json.loads(state)
                # Only a finished room was kept for longer than an unfinished one.
                if expires - room["touched"] > _KEEP_UNFINISHED + 1:
                    rows.append(_archived(room))
            except (FourfoldError, LookupError, TypeError, ValueError):
                unreadable += 1
        if rows:
            db.execute(games.insert(), rows)
            archived += len(rows)
    if archived:
        log.info("Finished games put in the archive: %d", archived)
    if unreadable:
        log.warning("Rooms left out of the archive, as their games cannot be read: %d", unreadable)


def _archived(room: dict[str, Any]) -> dict[str, Any]:
    game = Game(room["game"]["rules"], room["game"]["moves"].split())
    if ending := room["ending"]:
        outcome = ending | {"explanation": _ENDINGS[ending["reason"]]}
    elif game.outcome:
        winner, reason = game.outcome.winner, game.outcome.reason
        outcome = {"winner": winner, "reason": reason, "explanation": game.explanation()}
    else:
        raise ValueError("the game is not over")
    seats = {seat["side"]: seat for seat in room["seats"]}
    mac = hmac.digest(room["id"].encode(), f"game {room['version']}".encode(), "sha256")
    stored = {
        "format": 1,
        "rules": game.rules,
        "title": game.variant.title,
        "moves": game.notation,
        "round": room["round"],
        **{side: {"name": s["name"], "computer": s["computer"]} for side, s in seats.items()},
        "clock": room["clock"] and room["clock"]["control"],
        "outcome": outcome,
    }
    return {
        "id": base64.urlsafe_b64encode(mac).decode()[:22],
        "room": room["id"],
        **{f"{side}_secret": seat["secret_hash"] for side, seat in seats.items()},
        # No date was kept. Service time runs with the wall clock while a server is up.
        "ended": min(time.time(), room["opened_wall"] + room["moved"] - room["opened"]),
        "game": json.dumps(stored, ensure_ascii=False, separators=(",", ":")),
    }
