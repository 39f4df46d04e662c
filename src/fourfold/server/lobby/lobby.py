"""How people come by seats: new rooms, codes, open challenges, and the seats they already hold."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace

from fourfold.language import t
from fourfold.rules import Player
from fourfold.rules.outcome import PLAYERS
from fourfold.server import keys, limits
from fourfold.server.identity.identities import Identities
from fourfold.server.identity.profile import Owner, Profile
from fourfold.server.lobby import views
from fourfold.server.lobby.codes import LENGTH, TOURNAMENT_LENGTH, new_code, read_code
from fourfold.server.lobby.messages import Challenge, CreateRoom, GameSummary, JoinRoom, Seated
from fourfold.server.refusals import BusyError, RefusedError
from fourfold.server.rooms.messages.commands import SeatKey
from fourfold.server.rooms.room import Join, Room, Terms, Tick, apply, open_room
from fourfold.server.rooms.room.events import Withdraw
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.settings import Settings
from fourfold.server.throttle import Rate, Throttle

# Gives the caller's profile. A newcomer becomes a guest with the token that it is given.
Identify = Callable[[str], Awaitable[Profile]]

_CODE_ATTEMPTS = 20
_CREATIONS = Rate(
    limits.ROOM_BURST, limits.ROOM_INTERVAL, t("Too many new rooms from your address.")
)
_GUESSES = Rate(limits.GUESS_BURST, limits.GUESS_INTERVAL, t("Too many wrong codes."))


class Lobby:
    def __init__(
        self,
        rooms: Rooms,
        identities: Identities,
        computer_is_busy: Callable[[], bool],
        settings: Settings,
    ) -> None:
        self._store, self._cache, self._time = rooms.store, rooms.cache, rooms.time
        self._identities, self._computer_is_busy = identities, computer_is_busy
        self._strangers = settings.strangers
        self.creations = Throttle(_CREATIONS.scaled(settings.scale))
        self.guesses = Throttle(_GUESSES.scaled(settings.scale))

    def require_strangers(self) -> None:
        if not self._strangers:
            raise RefusedError("turned-off", t("On this site, people meet only by a code."))

    async def create(self, request: CreateRoom, address: str, identify: Identify) -> Seated:
        self.creations.spend(address)
        request_id = request.id or keys.new_request_id()
        room_id, secret = keys.derive(request_id, "room"), keys.derive(request_id, "host")
        terms = terms_of(request)
        if public := terms.opponent == "anyone":
            self.require_strangers()
        host = await identify(keys.derive(request_id, "host's profile"))
        if request.challenge is not None:
            terms = replace(terms, challenged=await self._challenged(request.challenge, host))
        for _ in range(_CODE_ATTEMPTS):
            room = open_room(
                terms,
                self._time.now(),
                room_id=room_id,
                secret_hash=keys.hashed(secret),
                name=name_for(host, request.name),
                owner=host.owner,
                invitation=keys.derive(request_id, "challenge") if public else new_code(),
                seed=secrets.randbits(31),
            )
            if room.computer and self._computer_is_busy():
                break
            if await self._store.add(room):
                self._cache.on_saved(room)
                return _seated(room, secret)
            if earlier := await self._store.load(room_id):
                return _seated(earlier, secret)
        raise BusyError

    async def join(self, request: JoinRoom, address: str, identify: Identify) -> Seated:
        if request.code is None:
            self.require_strangers()
            challenge = request.challenge or ""
            seated = keys.is_token(challenge) and await self._join(challenge, request, identify)
            if not seated:
                raise _unknown_challenge()
            return seated
        seated_by_code = await self._join(self._guess(request.code, address), request, identify)
        if seated_by_code is None:
            raise _unknown_code()
        self.guesses.refund(address)
        return seated_by_code

    async def decline(self, challenge: str, profile: Profile) -> None:
        room = await self._store.invited_by(challenge) if keys.is_token(challenge) else None
        if room is None:
            raise _unknown_challenge()
        await self._cache.change(await self._cache.hold(room.id), Withdraw(profile.id))

    async def invitation(self, code: str, address: str) -> Challenge:
        room = await self._store.invited_by(self._guess(code, address))
        if room is None or self._aged(room).status != "waiting":
            raise _unknown_code()
        self.guesses.refund(address)
        return views.challenge(room)

    async def challenges(self, caller: Profile | None) -> list[Challenge]:
        """Those that were sent to the caller, and then the open ones."""
        if not self._strangers:
            return []
        rooms, now = await self._store.listed(), self._time.now()
        hosted = [room for room in rooms if room.daily or room.seats[0].present(now)]
        if caller:
            apart = await self._identities.apart_from(caller.id)
            hosted = [*await self._store.open_to(caller.id, challenges=True), *hosted]
            hosted = [room for room in hosted if room.seats[0].profile not in apart]
        open_ones = [room for room in hosted if self._aged(room).status == "waiting"]
        profile = caller.id if caller else None
        return [views.challenge(room, profile) for room in open_ones[: limits.CHALLENGES_LISTED]]

    async def games(self, seats: list[SeatKey], caller: Profile | None) -> list[GameSummary]:
        """The games of these seats and of the caller, by urgency and then by their latest move."""
        found = {(room.id, place): room for room, place, _ in await self._held(seats)}
        if caller:
            for room in await self._store.open_to(caller.id, challenges=False):
                places = (p for p, seat in enumerate(room.seats) if seat.profile == caller.id)
                found |= {(room.id, place): room for place in places}
            for room in await self._store.open_to(caller.id, challenges=True):
                found[room.id, 1] = room
        now, latest = self._time.now(), sorted(found, key=lambda seat: -found[seat].moved)
        games = (views.summary(self._aged(found[seat]), seat[1], now) for seat in latest)
        return sorted(games, key=views.urgency)

    async def _challenged(self, name: str, host: Profile) -> Owner:
        other = await self._identities.named(name)
        if other.id == host.id:
            raise RefusedError("not-allowed", t("You cannot challenge yourself."))
        if other.banned or other.id in await self._identities.apart_from(host.id):
            raise RefusedError("blocked", t("That player takes no challenge from you."))
        return other.owner

    def _guess(self, text: str, address: str) -> str:
        """Paid for beforehand, so that guesses sent together are all counted."""
        self.guesses.spend(address)
        code = read_code(text)
        if code is None:
            reason = t(
                "That is not a code for a game. A game's has {length} characters, such as "
                "K7QX, and a tournament's has {longer}.",
                length=LENGTH,
                longer=TOURNAMENT_LENGTH,
            )
            raise RefusedError("unknown-code", reason)
        return code

    async def _join(self, invitation: str, request: JoinRoom, identify: Identify) -> Seated | None:
        request_id = request.id or keys.new_request_id()
        secret = keys.derive(request_id, f"guest {invitation}")
        key = keys.derive(request_id, f"key {invitation}")
        inviting = await self._store.invited_by(invitation)
        room = (await self._store.joined_with(key) if request.id else None) or inviting
        # A dead code still leads those who sit in its room back to their seats.
        mine = [key for key in request.seats if room is None or key.room == room.id]
        for own, _, own_secret in await self._held(mine):
            if own.invitation == invitation and not own.cancelled:
                return _seated(own, own_secret)
        if room is None:
            return None
        if room.find_seat(keys.hashed(host_secret := keys.derive(request_id, "host"))) == 0:
            return _seated(room, host_secret)
        guest = await identify(keys.derive(request_id, f"guest's profile {invitation}"))
        if room.seats[0].profile in await self._identities.apart_from(guest.id):
            raise RefusedError("blocked", t("One of you has blocked the other."))
        join = Join(keys.hashed(secret), name_for(guest, request.name), key, guest.owner)
        cached = await self._cache.hold(room.id)
        try:
            await self._cache.change(cached, join)
        except RefusedError as refusal:
            if refusal.error == "seat-taken":
                return None
            raise
        return _seated(cached.room, secret)

    async def _held(self, seats: list[SeatKey]) -> list[tuple[Room, int, str]]:
        """The room, the place and the secret of each key that fits a seat."""
        wanted = {key.room for key in seats if keys.is_token(key.room)}
        rooms = {room.id: room for room in await self._store.load_many(wanted)} if wanted else {}
        return [
            (rooms[room_id], place, secret)
            for room_id, secret in dict.fromkeys((key.room, key.secret) for key in seats)
            if room_id in rooms
            and (place := rooms[room_id].find_seat(keys.hashed(secret))) is not None
        ]

    def _aged(self, room: Room) -> Room:
        return apply(room, Tick(), self._time.now()).room


def terms_of(request: CreateRoom) -> Terms:
    side = secrets.choice(PLAYERS) if request.side == "random" else Player(request.side)
    control = request.clock.control() if request.clock else None
    opponent = request.opponent
    if request.challenge is not None:
        if opponent not in ("friend", "anyone"):
            raise RefusedError("invalid", t("Challenge a profile or play the computer, not both."))
        opponent = "anyone"
    return Terms(request.game(), opponent, side, control, request.rated)


def name_for(profile: Profile, typed: str) -> str:
    """What a seat is called. Someone who may not chat gets no word in by way of a name."""
    return profile.name or ("" if profile.silenced else typed)


def _seated(room: Room, secret: str) -> Seated:
    inviting = room.opponent == "friend" and room.status == "waiting"
    return Seated(room=room.id, secret=secret, code=room.invitation if inviting else None)


def _unknown_challenge() -> RefusedError:
    return RefusedError("unknown-challenge", t("That challenge is no longer open."))


def _unknown_code() -> RefusedError:
    reason = t("No game is waiting under that code. It may be mistyped, used, or expired.")
    return RefusedError("unknown-code", reason)
