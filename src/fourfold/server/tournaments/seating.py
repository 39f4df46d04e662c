"""What a change to a tournament means for its rooms."""

import zlib

from sqlalchemy import Connection

from fourfold.game import Game
from fourfold.rules import Player
from fourfold.server.identity.rows import profiles, read_profiles
from fourfold.server.now import Now
from fourfold.server.rooms.room import Event, Room
from fourfold.server.rooms.room.events import CallOff, Holder, Rearrange
from fourfold.server.rooms.room.fixtures import open_fixture
from fourfold.server.rooms.room.model import Fixture
from fourfold.server.tournaments.contenders import COMPUTER
from fourfold.server.tournaments.model import Match, Tournament
from fourfold.server.tournaments.rows import changes

_Holidays = dict[int | None, float]  # until when, by profile

_FINISHED_ROOMS_TOLD = 300  # of a change to chat, newest first; moves wait for the writer meanwhile


def rooms_to_open(db: Connection, before: Tournament, after: Tournament, now: Now) -> list[Room]:
    opening = {
        match.room: match
        for number, match in changes(before.matches, after.matches).items()
        if match.room and not (number < len(before.matches) and before.matches[number].room)
    }
    holidays: _Holidays = {}
    if opening and after.terms.daily:
        owners = profiles.c.id.in_({entrant.profile for entrant in after.entrants} - {None})
        holidays = {owner.id: owner.holiday_until for owner in read_profiles(db, owners)}
    return [_open(after, match, room, holidays, now) for room, match in opening.items()]


def rooms_to_change(before: Tournament, after: Tournament) -> dict[str, Event]:
    """The event for each room that was already open."""
    changed = changes(before.entrants, after.entrants).keys()
    paused, chat = before.head.paused != after.head.paused, before.head.chat != after.head.chat
    recent = len(before.matches) - _FINISHED_ROOMS_TOLD
    events: dict[str, Event] = {}
    for number, (was, match) in enumerate(zip(before.matches, after.matches, strict=False)):
        if not was.room:
            continue
        if was.result is None and match.result and not match.game:
            events[was.room] = CallOff()
        elif (
            (match.result is None and (paused or chat))
            or (chat and number >= recent)
            or (changed and not changed.isdisjoint(match.sides))
        ):
            events[was.room] = _arrangement(after, match, {})
    return events


def _open(
    tournament: Tournament, match: Match, room_id: str, holidays: _Holidays, now: Now
) -> Room:
    terms, with_computer = tournament.terms, COMPUTER in match.sides
    return open_fixture(
        Game(terms.rules),
        _arrangement(tournament, match, holidays),
        now,
        room_id=room_id,
        side=Player.SECOND if match.first == COMPUTER else Player.FIRST,
        clock=terms.clock,
        computer=tournament.head.computer if with_computer else None,
        rated=terms.rated and not with_computer,
        seed=zlib.crc32(f"{tournament.head.seed} {room_id}".encode()) >> 1,
    )


def _arrangement(tournament: Tournament, match: Match, holidays: _Holidays) -> Rearrange:
    head = tournament.head
    entrants = (tournament.entrants[side] for side in match.sides if side != COMPUTER)
    return Rearrange(
        Fixture(tournament.id, head.terms.wait, head.chat, head.paused),
        tuple(
            Holder(e.secret_hash, e.name, e.profile, e.kind, holidays.get(e.profile, 0))
            for e in entrants
        ),
    )
