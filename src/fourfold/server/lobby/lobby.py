"""How people come by seats: new rooms, codes, open challenges, and the seats they already hold."""

import secrets
from collections.abc import Callable

from fourfold.rules import Player
from fourfold.rules.outcome import PLAYERS
from fourfold.server import keys, limits
from fourfold.server.lobby.codes import LENGTH, TOURNAMENT_LENGTH, new_code, read_code
from fourfold.server.lobby.messages import Challenge, CreateRoom, GameSummary, JoinRoom, Seated
from fourfold.server.now import Now
from fourfold.server.refusals import BusyError, RefusedError
from fourfold.server.rooms import views
from fourfold.server.rooms.messages.commands import SeatKey
from fourfold.server.rooms.room import Join, Room, Terms, Tick, apply, open_room
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.throttle import Rate, Throttle

_CODE_ATTEMPTS = 20
_CREATIONS = Rate(limits.ROOM_BURST, limits.ROOM_INTERVAL, "Too many new rooms from your address.")
_GUESSES = Rate(limits.GUESS_BURST, limits.GUESS_INTERVAL, "Too many wrong codes.")


class Lobby:
    def __init__(self, rooms: Rooms, computer_is_busy: Callable[[], bool], *, scale: float) -> None:
        self._store, self._cache, self._time = rooms.store, rooms.cache, rooms.time
        self._computer_is_busy = computer_is_busy
        self.creations = Throttle(_CREATIONS.scaled(scale))
        self.guesses = Throttle(_GUESSES.scaled(scale))

    async def create(self, request: CreateRoom, address: str) -> Seated:
        self.creations.spend(address)
        request_id = request.id or keys.new_request_id()
        room_id, secret = keys.derive(request_id, "room"), keys.derive(request_id, "host")
        terms, public = terms_of(request), request.opponent == "anyone"
        for _ in range(_CODE_ATTEMPTS):
            room = open_room(
                terms,
                self._time.now(),
                room_id=room_id,
                secret_hash=keys.hashed(secret),
                name=request.name,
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

    async def join(self, request: JoinRoom, address: str) -> Seated:
        if request.code is None:
            challenge = request.challenge or ""
            seated = await self._join(challenge, request) if keys.is_token(challenge) else None
            if seated is None:
                raise RefusedError("unknown-challenge", "That challenge is no longer open.")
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
        return _challenge(room)

    async def challenges(self) -> list[Challenge]:
        rooms, now = await self._store.listed(), self._time.now()
        hosted = (room for room in rooms if room.daily or room.seats[0].present(now))
        open_ones = [room for room in hosted if self._aged(room).status == "waiting"]
        return [_challenge(room) for room in open_ones[: limits.CHALLENGES_LISTED]]

    async def games(self, seats: list[SeatKey]) -> list[GameSummary]:
        """Those that wait for you first, then the unfinished, each by their latest move."""
        held = sorted(await self._held(seats), key=lambda found: -found[0].moved)
        now = self._time.now()
        games = [_summary(self._aged(room), place, now) for room, place, _ in held]
        order = ("playing", "waiting", "over", "cancelled")
        return sorted(games, key=lambda game: (order.index(game.status), game.turn != game.seat))

    def _guess(self, text: str, address: str) -> str:
        """Paid for beforehand, so that guesses sent together are all counted."""
        self.guesses.spend(address)
        code = read_code(text)
        if code is None:
            reason = (
                f"That is not a code for a game. A game's has {LENGTH} characters, such as K7QX, "
                f"and a tournament's has {TOURNAMENT_LENGTH}."
            )
            raise RefusedError("unknown-code", reason)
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
    return Terms(request.game(), request.opponent, side, control)


def _challenge(room: Room) -> Challenge:
    host, free = room.seats
    return Challenge(
        id=room.invitation or "",
        rules=room.game.rules,
        title=room.game.variant.title,
        name=host.name,
        start=room.game.start,
        clock=room.clock.control if room.clock else None,
        side=free.side,
    )


def _summary(room: Room, place: int, now: Now) -> GameSummary:
    return GameSummary(
        room=room.id,
        rules=room.game.rules,
        title=room.game.variant.title,
        status=room.status,
        seat=room.seats[place].side,
        turn=room.turn,
        outcome=views.outcome(room),
        opponent=views.occupant(room, room.seats[1 - place], now),
        plies=len(room.game.moves),
    )


def _seated(room: Room, secret: str) -> Seated:
    inviting = room.opponent == "friend" and room.status == "waiting"
    return Seated(room=room.id, secret=secret, code=room.invitation if inviting else None)


def _unknown_code() -> RefusedError:
    reason = "No game is waiting under that code. It may be mistyped, used, or expired."
    return RefusedError("unknown-code", reason)
