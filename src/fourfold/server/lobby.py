"""How people come by seats: new rooms, codes, open challenges, and the seats they already hold."""

import secrets

from fourfold.server import keys, limits, views
from fourfold.server.codes import LENGTH, new_code, read_code
from fourfold.server.computer import Computer
from fourfold.server.hub import Hub
from fourfold.server.messages.answers import Challenge, GameSummary, Seated
from fourfold.server.messages.commands import CreateRoom, JoinRoom, SeatKey
from fourfold.server.refusals import BusyError, RefusedError
from fourfold.server.room import Join, Room, Tick, apply, open_room
from fourfold.server.store.rooms import RoomStore
from fourfold.server.store.service_time import ServiceTime
from fourfold.server.throttle import Rate, Throttle

_CODE_ATTEMPTS = 20
_CREATIONS = Rate(limits.ROOM_BURST, limits.ROOM_INTERVAL, "Too many new rooms from your address.")
_GUESSES = Rate(limits.GUESS_BURST, limits.GUESS_INTERVAL, "Too many wrong codes.")


class Lobby:
    def __init__(
        self, store: RoomStore, hub: Hub, time: ServiceTime, computer: Computer, *, scale: float
    ) -> None:
        self._store, self._hub, self._time, self._computer = store, hub, time, computer
        self.creations = Throttle(_CREATIONS.scaled(scale))
        self.guesses = Throttle(_GUESSES.scaled(scale))

    async def create(self, request: CreateRoom, address: str) -> Seated:
        self.creations.spend(address)
        request_id = request.id or keys.new_request_id()
        room_id, secret = keys.derive(request_id, "room"), keys.derive(request_id, "host")
        for _ in range(_CODE_ATTEMPTS):
            public = request.opponent == "anyone"
            room = open_room(
                request,
                self._time.now(),
                room_id=room_id,
                secret_hash=keys.hashed(secret),
                invitation=keys.derive(request_id, "challenge") if public else new_code(),
                seed=secrets.randbits(31),
            )
            if room.computer and self._computer.busy:
                break
            if await self._store.add(room):
                self._computer.attend(room)
                return _seated(room, secret)
            if earlier := await self._store.load(room_id):
                return _seated(earlier, secret)
        raise BusyError

    async def join(self, request: JoinRoom, address: str) -> Seated:
        if request.code is None:
            challenge = request.challenge or ""
            seated = await self._join(challenge, request) if keys.is_token(challenge) else None
            if seated is None:
                raise RefusedError(404, "unknown-challenge", "That challenge is no longer open.")
            return seated
        seated = await self._join(self._guess(request.code, address), request)
        if seated is None:
            raise _unknown_code()
        self.guesses.refund(address)
        return seated

    async def invitation(self, code: str, address: str) -> Challenge:
        room = await self._store.invited_by(self._guess(code, address))
        if room is None or self._aged(room).status != "waiting":
            raise _unknown_code()
        self.guesses.refund(address)
        return views.challenge(room)

    async def challenges(self) -> list[Challenge]:
        rooms, now = await self._store.listed(), self._time.now()
        hosted = (room for room in rooms if room.daily or room.seats[0].present(now))
        open_ones = [room for room in hosted if self._aged(room).status == "waiting"]
        return [views.challenge(room) for room in open_ones[: limits.CHALLENGES_LISTED]]

    async def games(self, seats: list[SeatKey]) -> list[GameSummary]:
        """Those that wait for you first, then the unfinished, each by their latest move."""
        held = sorted(await self._held(seats), key=lambda found: -found[0].moved)
        now = self._time.now()
        games = [views.summary(self._aged(room), place, now) for room, place, _ in held]
        order = ("playing", "waiting", "over", "cancelled")
        return sorted(games, key=lambda game: (order.index(game.status), game.turn != game.seat))

    def _guess(self, text: str, address: str) -> str:
        """Paid for beforehand, so that guesses sent together are all counted."""
        self.guesses.spend(address)
        code = read_code(text)
        if code is None:
            reason = f"That is not a code. A code has {LENGTH} characters, such as K7QX."
            raise RefusedError(404, "unknown-code", reason)
        return code

    async def _join(self, invitation: str, request: JoinRoom) -> Seated | None:
        request_id = request.id or keys.new_request_id()
        secret = keys.derive(request_id, f"guest {invitation}")
        join = Join(keys.hashed(secret), request.name, keys.derive(request_id, f"key {invitation}"))
        inviting = await self._store.invited_by(invitation)
        room = (await self._store.joined_with(join.key) if request.id else None) or inviting
        # A dead code still leads those who sit in its room back to their seats.
        mine = [key for key in request.seats if room is None or key.room == room.id]
        for own, _, own_secret in await self._held(mine):
            if own.invitation == invitation and not own.cancelled:
                return _seated(own, own_secret)
        if room is None:
            return None
        if room.find_seat(keys.hashed(host_secret := keys.derive(request_id, "host"))) == 0:
            return _seated(room, host_secret)
        held = await self._hub.hold(room.id)
        try:
            await self._hub.change(held, join)
        except RefusedError as refusal:
            if refusal.error == "seat-taken":
                return None
            raise
        return _seated(held.room, secret)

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
        return apply(room, Tick(), self._time.now())


def _seated(room: Room, secret: str) -> Seated:
    inviting = room.opponent == "friend" and room.status == "waiting"
    return Seated(room=room.id, secret=secret, code=room.invitation if inviting else None)


def _unknown_code() -> RefusedError:
    reason = "No game is waiting under that code. It may be mistyped, used, or over a day old."
    return RefusedError(404, "unknown-code", reason)
