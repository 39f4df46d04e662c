"""A finished game as a row of the database."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, Double, Index, Row, String, Table, Text

from fourfold.rules import Player
from fourfold.server.archive.messages import ArchivedGame
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import GameEnded
from fourfold.server.storage.schema import Serial, metadata

FORMAT = 1

# `game` is JSON, and holds all that a list shows, so listing needs none of the games' rules.
games = Table(
    "games",
    metadata,
    Column("number", Serial, primary_key=True),  # their order
    Column("id", String, nullable=False, unique=True),
    Column("room", String, nullable=False),
    Column("first_secret", String, nullable=False),  # hashed, as in the room
    Column("second_secret", String, nullable=False),
    Column("ended", Double, nullable=False),
    Column("game", Text, nullable=False),
    Index("games_room", "room", "number"),
    Index("games_ended", "ended"),
)


def columns(ended: GameEnded) -> dict[str, Any]:
    stored = {
        "format": FORMAT,
        "rules": ended.rules,
        "title": ended.title,
        **({"start": ended.start} if ended.start else {}),
        "moves": ended.moves,
        "round": ended.round,
        "first": {"name": ended.first.name, "computer": ended.first.computer},
        "second": {"name": ended.second.name, "computer": ended.second.computer},
        "clock": ended.clock and asdict(ended.clock),
        "outcome": {
            "winner": ended.winner,
            "reason": ended.reason,
            "explanation": ended.explanation,
        },
    }
    return {
        "id": ended.game,
        "room": ended.room,
        "first_secret": ended.first.secret_hash,
        "second_secret": ended.second.secret_hash,
        "ended": ended.ended,
        "game": json.dumps(stored, ensure_ascii=False, separators=(",", ":")),
    }


def read_game(row: Row[Any], seat: Player | None = None) -> ArchivedGame:
    """Only someone who had a `seat` in it is told its room."""
    stored = json.loads(row.game)
    if stored["format"] > FORMAT:
        reason = "That game was saved by a newer Fourfold than this server's."
        raise RefusedError("unreadable-game", reason)
    rest = {
        "id": row.id,
        "start": stored.get("start"),
        "moves": stored["moves"].split(),
        "ended": datetime.fromtimestamp(int(row.ended), UTC),
        "seat": seat,
        "room": seat and row.room,
    }
    return ArchivedGame.model_validate(stored | rest)
