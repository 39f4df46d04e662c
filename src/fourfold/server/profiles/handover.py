"""Passes seats, and the games that were played from them, to a profile or away from one.

A profile can have thousands, so each room is a fact of its own, and the outbox works through them
between other people's moves.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from fourfold.server.archive import owners
from fourfold.server.identity.profile import Owner, ProfileChanged
from fourfold.server.rooms.open_seats import open_seats_of
from fourfold.server.rooms.room.events import Reseat, Vacate
from fourfold.server.rooms.within import RoomsWithin
from fourfold.server.storage.outbox import Outbox

_SUBSCRIBER = "handover"


@dataclass(frozen=True, slots=True)
class Handover:
    room: str
    secret_hash: str
    former: int | None  # None where whoever holds the secret claims a guest's seat
    heir: Owner | None  # None erases the name


class Handovers:
    def __init__(self, outbox: Outbox, within: RoomsWithin) -> None:
        self._outbox, self._within = outbox, within
        outbox.subscribe(_SUBSCRIBER, Handover, self._hand_over)

    def everything(self, db: Connection, profile: int, heir: Owner | None) -> None:
        """Passes on all that a profile has: to itself renamed, to another, or to nobody."""
        seats = [*open_seats_of(db, profile), *owners.seats_of(db, profile)]
        self._queue(db, seats, profile, heir)
        self._outbox.add(db, [ProfileChanged(profile, heir)])

    def refresh(self, db: Connection, owner: Owner) -> None:
        """Tells a profile's games in progress of its holiday."""
        self._queue(db, open_seats_of(db, owner.profile), owner.profile, owner)

    def claim(self, db: Connection, seats: Iterable[tuple[str, str]], heir: Owner) -> None:
        self._queue(db, seats, None, heir)

    async def finish(self) -> None:
        """Returns once all that is queued has been done."""
        await self._outbox.deliver(_SUBSCRIBER)

    def _queue(
        self,
        db: Connection,
        seats: Iterable[tuple[str, str]],
        former: int | None,
        heir: Owner | None,
    ) -> None:
        self._outbox.add(db, [Handover(*seat, former, heir) for seat in dict.fromkeys(seats)])

    def _hand_over(self, db: Connection, handover: Handover) -> None:
        secret_hash, former, heir = handover.secret_hash, handover.former, handover.heir
        event = Reseat(secret_hash, former, heir) if heir else Vacate(secret_hash, former)
        self._within.change(db, {handover.room: event})
        owners.hand_over(db, handover.room, secret_hash, former, heir)
