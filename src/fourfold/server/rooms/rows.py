"""A room as a row of the database."""

import json
import logging
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Column, Double, Integer, String, Table, Text

from fourfold.language import t
from fourfold.rules.errors import RulesError
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import Room
from fourfold.server.rooms.room.model import FORMAT
from fourfold.server.storage.schema import index_where_filled, metadata

log = logging.getLogger(__name__)

_STATE = TypeAdapter(Room)
_ID_LOGGED = 6  # characters: enough to find the row, and too few to open the room

# `state` is the whole room as JSON. The other columns repeat what rooms are searched by.
rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("invitation", String),  # while the seat is free
    Column("join_key", String),
    Column("listed", Double),  # since when it is an open challenge that may have its host
    Column("owed", Double),  # since when the computer is to move
    Column("due", Double),
    Column("expires", Double),
    Column("state", Text, nullable=False),
)
for _name in ("invitation", "join_key", "listed", "owed", "due", "expires"):
    index_where_filled(rooms, _name, unique=_name == "invitation")


def columns(room: Room) -> dict[str, Any]:
    waiting = room.status == "waiting"
    public = waiting and room.opponent == "anyone" and not room.challenged
    listed = public and (room.daily or room.seats[0].servers)
    return {
        "revision": room.revision,
        "invitation": room.invitation if waiting else None,
        "join_key": room.join_key,
        "listed": room.touched if listed else None,
        "owed": room.moved if room.computer_to_move else None,
        "due": room.due,
        "expires": room.expires,
        "state": _STATE.dump_json(room).decode(),
    }


def read_room(room_id: str, state: str) -> Room:
    """Raises RefusedError for a room that this server could not save again whole, and logs why."""
    newer = t("That room was saved by a newer Fourfold than this server's.")
    try:
        room = _STATE.validate_json(state, extra="forbid")
    except ValidationError as error:
        problem = error.errors()[0]
        fault = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        if isinstance(problem.get("ctx", {}).get("error"), RulesError):
            reason = t("This server does not have that room's game.")
        elif problem["type"] == "unexpected_keyword_argument" or _is_newer(state):
            reason = newer
        else:
            reason = t("That room is damaged, and cannot be read.")
    else:
        if room.format <= FORMAT:
            return room
        fault, reason = f"its format is {room.format}", newer
    _log_once(room_id[:_ID_LOGGED], fault)
    raise RefusedError("unreadable-room", reason)


def _is_newer(state: str) -> bool:
    with suppress(LookupError, TypeError, ValueError):
        return bool(json.loads(state)["format"] > FORMAT)
    return False


@lru_cache(maxsize=1000)
def _log_once(beginning: str, fault: str) -> None:
    log.error("Cannot read the room whose id begins with %s: %s", beginning, fault)
