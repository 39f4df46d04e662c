"""A finished game as a row of the database."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Row,
    String,
    Table,
    Text,
)

from fourfold.language import recalled, t
from fourfold.rules import Player
from fourfold.rules.outcome import PLAYERS
from fourfold.server.archive.messages import ArchivedGame
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import GameEnded
from fourfold.server.rooms.room.facts import Contestant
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

# A game is listed under a profile that had a seat in it, or has since claimed one.
profile_games = Table(
    "profile_games",
    metadata,
    Column("profile", BigInteger, primary_key=True),
    Column("number", BigInteger, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True),
    Column("side", String, nullable=False),
    Column("rated", Boolean, nullable=False),
    Index("profile_games_rated", "profile", "rated", "number"),
    Index("profile_games_number", "number"),
)


def columns(ended: GameEnded) -> dict[str, Any]:
    stored = {
        "format": FORMAT,
        "rules": ended.rules,
        "title": ended.title,
        **({"start": ended.start} if ended.start else {}),
        "moves": ended.moves,
        "round": ended.round,
        "first": _player(ended.first),
        "second": _player(ended.second),
        "rated": ended.rated,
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
        "game": written(stored),
    }


def written(stored: dict[str, Any]) -> str:
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":"))


def _player(player: Contestant) -> dict[str, Any]:
    named = {} if player.kind == "guest" else {"kind": player.kind, "profile": player.profile}
    return {"name": player.name, "computer": player.computer, **named}


def read_game(row: Row[Any], seat: Player | None = None, *, own: bool = True) -> ArchivedGame:
    """Only someone whose `own` seat it was is told its room."""
    stored = json.loads(row.game)
    if stored["format"] > FORMAT:
        reason = t("That game was saved by a newer Fourfold than this server's.")
        raise RefusedError("unreadable-game", reason)
    rest = {
        "rated": stored.get("rated", False),
        "id": row.id,
        "title": recalled(stored["title"]),
        "start": stored.get("start"),
        "moves": stored["moves"].split(),
        "ended": datetime.fromtimestamp(int(row.ended), UTC),
        "seat": seat,
        "room": row.room if seat and own else None,
    }
    for side in PLAYERS:
        stored[side].setdefault("kind", "guest")
    return ArchivedGame.model_validate(stored | rest)
