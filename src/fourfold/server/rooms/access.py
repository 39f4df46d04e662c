"""Who may sit in a seat, and who may speak from it."""

from starlette.requests import HTTPConnection

from fourfold.language import t
from fourfold.server import keys
from fourfold.server.identity.caller import banned, known_caller
from fourfold.server.identity.identities import Identities
from fourfold.server.identity.rows import are_apart, profile_with_id
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import Command, Room

# In place of a seat's secret, on a device that has only the profile. A cookie alone never takes a
# seat, so a program that keeps cookies can still watch its own room as a spectator.
BY_PROFILE = "profile"

_VETTED = ("chat", "rename", "offer", "accept")


async def secret_hash_for(connection: HTTPConnection, room: Room, secret: str) -> str:
    """The hash of a secret, or for BY_PROFILE that of the seat which the caller's profile owns."""
    if secret != BY_PROFILE:
        return keys.hashed(secret)
    caller = await known_caller(connection)
    for seat in room.seats:
        if seat.profile == caller.id:
            return seat.secret_hash
    raise RefusedError("wrong-secret", t("Your profile has no seat in this room."))


async def vet(identities: Identities, room: Room, command: Command) -> None:
    """Refuses what a ban, a silencing or a block forbids. Moves cost no look-up."""
    place = room.find_seat(command.secret_hash) if command.type in _VETTED else None
    if place is None or (mine := room.seats[place].profile) is None:
        return
    theirs = room.seats[1 - place].profile
    profile, apart = await identities.database.read(
        lambda db: (profile_with_id(db, mine), are_apart(db, mine, theirs))
    )
    if profile and profile.banned:
        raise banned()
    if profile and profile.silenced and command.type in ("chat", "rename"):
        raise RefusedError("silenced", t("This site's host has turned your chat off."))
    if apart and (command.type in ("chat", "rename") or room.status != "playing"):
        raise RefusedError("blocked", t("One of you has blocked the other."))
