"""Finds the profile behind a token, and makes and forgets guests."""

from sqlalchemy import Connection, select

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.identity import rows
from fourfold.server.identity.profile import Profile
from fourfold.server.identity.rows import profiles
from fourfold.server.refusals import RefusedError
from fourfold.server.storage.database import Database, take_turn
from fourfold.server.storage.grouped import GroupedWrites
from fourfold.server.storage.service_time import ServiceTime

_BATCH = 500


class Identities:
    def __init__(self, database: Database, time: ServiceTime) -> None:
        self.database, self._time = database, time
        self._guests = GroupedWrites(database, self._add_guests)

    async def find(self, token: str) -> Profile | None:
        """The token's profile, which is noted as seen."""
        profile = await self.database.read(lambda db: rows.profile_with_token(db, token))
        if profile is None:
            return None
        wall = self._time.now().wall
        if wall - profile.seen > (limits.BOT_PRESENCE / 3 if profile.bot else limits.DAY):
            await self.database.write(lambda db: rows.change_profile(db, profile.id, seen=wall))
        return profile

    async def named(self, name: str) -> Profile:
        profile = await self.database.read(lambda db: rows.profile_named(db, name))
        if profile is None:
            raise RefusedError("unknown-profile", t("Nobody has that name."))
        return profile

    async def new_guest(self, token: str) -> Profile:
        """Makes a guest with this token, unless a repeated request already has."""
        await self._guests.write(token)
        guest = await self.find(token)
        assert guest
        return guest

    async def apart_from(self, profile: int) -> set[int]:
        """Those whom a profile has blocked, and those who have blocked it."""
        pairs = await self.database.read(lambda db: rows.blocked_pairs(db, [profile]))
        return {other for pair in pairs for other in pair} - {profile}

    def _add_guests(self, db: Connection, tokens: list[str]) -> None:
        take_turn(db, "guests")
        wall = self._time.now().wall
        for token in tokens:
            if not rows.profile_with_token(db, token):
                rows.add_sign_in(db, rows.add_guest(db, wall), token, wall)

    async def tidy(self) -> None:
        """Deletes a batch of the guests whose cookies have run out."""
        long_ago = profiles.c.seen < self._time.now().wall - limits.KEEP_GUEST
        gone = select(profiles.c.id).where(~profiles.c.bot, long_ago, profiles.c.name.is_(None))
        statement = profiles.delete().where(profiles.c.id.in_(gone.limit(_BATCH)))
        await self.database.write(lambda db: db.execute(statement).close())
