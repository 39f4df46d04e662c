"""What is special to a tournament's room: how it opens, is rearranged and is forfeited."""

from fourfold.game import Game
from fourfold.rules import Player
from fourfold.server.now import Now
from fourfold.server.rooms.room import play
from fourfold.server.rooms.room.clock import Clock, Control
from fourfold.server.rooms.room.events import Rearrange
from fourfold.server.rooms.room.model import Level, Room, Seat


def open_fixture(
    game: Game,
    arrangement: Rearrange,
    now: Now,
    *,
    room_id: str,
    side: Player,
    clock: Control | None,
    computer: Level | None,
    rated: bool,
    seed: int,
) -> Room:
    """A room with both seats taken. `side` is that of the first holder."""
    room = Room(
        id=room_id,
        opponent=computer or "friend",
        seats=[Seat(side), Seat(side.opponent, computer=computer)],
        game=game,
        seed=seed,
        invitation=None,
        opened=now.service,
        opened_wall=now.wall,
        clock=Clock.full(clock) if clock else None,
        rated=rated,
        moved=now.service,
        touched=now.service,
    )
    rearrange(room, arrangement, now)
    for seat, holder in zip(room.seats, arrangement.holders, strict=False):
        seat.holiday_until = holder.holiday_until
    play.run_clock(room, now)
    return room


def rearrange(room: Room, arrangement: Rearrange, now: Now) -> None:
    if room.paused and not arrangement.fixture.paused:
        room.moved = now.service  # every wait begins afresh
    room.fixture = arrangement.fixture
    for seat, holder in zip(room.seats, arrangement.holders, strict=False):
        # A guest's seat may have joined a profile since the tournament gave it out.
        adopted = seat.profile if seat.secret_hash == holder.secret_hash else None
        seat.secret_hash, seat.name, seat.kind = holder.secret_hash, holder.name, holder.kind
        seat.profile = holder.profile or adopted


def forfeit(room: Room, absent: Player, now: Now) -> None:
    """Gives the game to the other side, unrated. If neither has turned up, nobody wins."""
    other = room.seat_of(absent.opponent)
    room.rated = False
    if other.turned_up or other.computer or room.daily:
        play.end(room, other.side, "abandonment", now)
    else:
        play.close(room, "called-off", now)
