"""A profile as its owner and others see it, and all that its owner can do with it."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, select

from fourfold.server import keys, limits
from fourfold.server.archive.archive import Archive
from fourfold.server.identity.profile import Profile
from fourfold.server.identity.rows import blocks, profiles
from fourfold.server.profiles import holidays
from fourfold.server.profiles.handover import Handovers
from fourfold.server.profiles.messages import OwnProfile, PublicProfile
from fourfold.server.ratings.ratings import Ratings
from fourfold.server.rooms.messages.commands import SeatKey
from fourfold.server.rooms.open_seats import open_seats_of
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.storage.database import Database


class Profiles:
    def __init__(
        self,
        database: Database,
        rooms: Rooms,
        archive: Archive,
        ratings: Ratings,
        handovers: Handovers,
    ) -> None:
        # What other features keep of a profile, by its key in the export.
        self.exporters: dict[str, Callable[[Connection, int], object]] = {"blocked": _blocked_names}
        self._database, self._rooms, self._time = database, rooms, rooms.time
        self._archive, self._ratings, self._handovers = archive, ratings, handovers

    def own(self, profile: Profile | None) -> OwnProfile:
        if profile is None:
            return OwnProfile(kind=None)
        now = self._time.now()
        return OwnProfile(
            kind=profile.kind,
            name=profile.name,
            silenced=profile.silenced,
            banned=profile.banned,
            holiday_seconds=max(0, profile.holiday_until - now.service),
            holiday_days=holidays.days_left(profile, now),
        )

    async def public(self, profile: Profile) -> PublicProfile:
        return PublicProfile(
            name=profile.name or "",
            bot=profile.bot,
            banned=profile.banned,
            on_holiday=profile.holiday_until > self._time.now().service,
            created=datetime.fromtimestamp(int(profile.created), UTC),
            ratings=await self._ratings.of(profile.id),
        )

    async def bots(self) -> list[str]:
        """The names of those that are standing by for challenges."""
        lately = profiles.c.seen > self._time.now().wall - limits.BOT_PRESENCE
        query = select(profiles.c.name).where(profiles.c.bot, lately, ~profiles.c.banned)
        listed = query.limit(limits.CHALLENGES_LISTED)
        return sorted(await self._database.read(lambda db: db.scalars(listed).all()))

    async def adopt(self, profile: Profile, seats: list[SeatKey]) -> None:
        """Joins seats to the profile, with their finished games. A named profile's stay its own."""
        held = [(seat.room, keys.hashed(seat.secret)) for seat in seats if keys.is_token(seat.room)]
        await self._database.write(lambda db: self._handovers.claim(db, held, profile.owner))
        await self._handovers.finish()

    async def take_holiday(self, profile: Profile, days: int) -> Profile:
        def begin(db: Connection) -> Profile:
            changed = holidays.set_holiday(db, profile.id, days, self._time.now())
            self._handovers.refresh(db, changed.owner)
            return changed

        changed = await self._database.write(begin)
        await self._handovers.finish()
        return changed

    async def export(self, profile: Profile) -> dict[str, Any]:
        """All that the site keeps of a profile, but its secrets."""
        shown = await self.public(profile)
        others = await self._database.read(
            lambda db: {key: read(db, profile.id) for key, read in self.exporters.items()}
        )
        return {
            "format": 1,
            **dict(shown),
            **dict(self.own(profile)),
            "rating_changes": {
                rules: await self._ratings.changes(profile.id, rules, None)
                for rules in shown.ratings
            },
            "games": [game async for page in self._archive.pages([], profile.id) for game in page],
            "games_in_progress": await self._unfinished(profile.id),
            **others,
        }

    async def erase(self, profile: int) -> None:
        await self._database.write(lambda db: erase(db, profile, self._handovers))
        await self._handovers.finish()

    async def _unfinished(self, profile: int) -> list[dict[str, Any]]:
        seats = await self._database.read(lambda db: open_seats_of(db, profile))
        return [
            {
                "rules": room.game.rules,
                "start": room.game.start,
                "moves": room.game.notation.split(),
                "your_chat": [
                    line.text for line in room.chat if room.seats[line.seat].profile == profile
                ],
            }
            for room in await self._rooms.store.load_many({room for room, _ in seats})
        ]


def erase(db: Connection, profile: int, handovers: Handovers) -> None:
    """Deletes a profile with all that hangs on it. Opponents keep the games, without the name."""
    handovers.everything(db, profile, None)
    db.execute(profiles.delete().where(profiles.c.id == profile))


def _blocked_names(db: Connection, profile: int) -> list[str]:
    return list(db.scalars(select(blocks.c.name).where(blocks.c.profile == profile)))
