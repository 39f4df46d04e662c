"""Taking a name, signing in and out, and changing a password. Each answers a new token."""

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from fourfold.language import t
from fourfold.server import keys, limits
from fourfold.server.identity import rows
from fourfold.server.identity.caller import banned
from fourfold.server.identity.names import read_name, skeleton
from fourfold.server.identity.profile import Profile
from fourfold.server.identity.rows import blocks, profiles, sign_ins
from fourfold.server.profiles.handover import Handovers
from fourfold.server.profiles.passwords import Passwords
from fourfold.server.refusals import RefusedError
from fourfold.server.settings import Settings
from fourfold.server.storage.database import Database, insert_new
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.throttle import Rate, Throttle

_SIGN_UPS = Rate(
    limits.SIGN_UP_BURST, limits.SIGN_UP_INTERVAL, t("Too many new profiles from your address.")
)


class SignIns:
    def __init__(
        self, database: Database, time: ServiceTime, handovers: Handovers, settings: Settings
    ) -> None:
        self.passwords = Passwords(settings.scale)
        self._database, self._time, self._handovers = database, time, handovers
        self._open = settings.sign_up
        self._sign_ups = Throttle(_SIGN_UPS.scaled(settings.scale))

    async def sign_up(
        self, name: str, password: str, *, bot: bool, caller: Profile | None, address: str
    ) -> str:
        """A guest keeps their games. Anyone else gets a new profile."""
        if not self._open:
            raise RefusedError("turned-off", t("This site takes no new profiles."))
        name = read_name(name)
        self._sign_ups.spend(address)
        hashed = await self.passwords.hash(password)

        def name_profile(db: Connection) -> str:
            guest = _still_guest(db, caller) or rows.add_guest(db, self._time.now().wall)
            rows.change_profile(db, guest, bot=bot)
            rename(db, guest, name, self._handovers)
            return self.set_password(db, guest, hashed)

        token = await self._database.write(name_profile)
        await self._handovers.finish()
        return token

    async def sign_in(self, name: str, password: str, caller: Profile | None, address: str) -> str:
        """The games that this device played as a guest join the profile."""
        query = select(profiles.c.id, profiles.c.password)
        query = query.where(profiles.c.skeleton == skeleton(name))
        found = await self._database.read(lambda db: db.execute(query).first())
        await self.passwords.check(name, found.password if found else None, password, address)

        def admit(db: Connection) -> str:
            # The password may have been changed while the old one was being checked.
            current = db.execute(query.with_for_update()).first()
            profile = rows.profile_with_id(db, found.id) if found and current == found else None
            if profile is None:
                raise RefusedError("wrong-password", t("That name or password is wrong."))
            if profile.banned:
                raise banned()
            if guest := _still_guest(db, caller):
                self._absorb(db, guest, profile)
            return self._new_token(db, profile.id)

        token = await self._database.write(admit)
        if caller and caller.name is None:
            await self._handovers.finish()
        return token

    async def sign_out(self, profile: Profile) -> None:
        """Ends every sign-in, on all devices."""
        await self._database.write(lambda db: end_sign_ins(db, profile.id))

    async def confirm(self, profile: Profile, password: str, address: str) -> None:
        """Raises RefusedError unless this is the profile's password. A guest has none to give."""
        if profile.name is not None:
            query = select(profiles.c.password).where(profiles.c.id == profile.id)
            hashed = await self._database.read(lambda db: db.scalar(query))
            await self.passwords.check(profile.name, hashed, password, address)

    async def change_password(self, profile: Profile, old: str, new: str, address: str) -> str:
        await self.confirm(profile, old, address)
        hashed = await self.passwords.hash(new)
        return await self._database.write(lambda db: self.set_password(db, profile.id, hashed))

    def set_password(self, db: Connection, profile: int, hashed: str) -> str:
        """Ends every sign-in, and returns the token of a new one."""
        rows.change_profile(db, profile, password=hashed)
        end_sign_ins(db, profile)
        return self._new_token(db, profile)

    def _new_token(self, db: Connection, profile: int) -> str:
        token, mine = keys.new_request_id(), sign_ins.c.profile == profile
        newest = select(sign_ins.c.token).where(mine).order_by(sign_ins.c.created.desc())
        kept = sign_ins.c.token.in_(newest.limit(limits.SIGN_INS_KEPT - 1))
        db.execute(sign_ins.delete().where(mine, ~kept))
        rows.add_sign_in(db, profile, token, self._time.now().wall)
        return token

    def _absorb(self, db: Connection, guest: int, heir: Profile) -> None:
        self._handovers.everything(db, guest, heir.owner)
        for side in ("profile", "blocked"):
            for block in db.execute(select(blocks).where(blocks.c[side] == guest)).mappings().all():
                if heir.id not in (block["profile"], block["blocked"]):
                    insert_new(db, blocks, dict(block) | {side: heir.id})
        db.execute(profiles.delete().where(profiles.c.id == guest))


def rename(db: Connection, profile: int, name: str, handovers: Handovers) -> None:
    """Gives a profile a name that `read_name` has passed, in all its games too."""
    try:
        with db.begin_nested():
            rows.change_profile(db, profile, name=name, skeleton=skeleton(name))
    except IntegrityError:
        reason = t("Someone has that name, or one that looks just like it.")
        raise RefusedError("name-taken", reason) from None
    db.execute(blocks.update().where(blocks.c.blocked == profile).values(name=name))
    renamed = rows.profile_with_id(db, profile)
    assert renamed
    handovers.everything(db, profile, renamed.owner)


def end_sign_ins(db: Connection, profile: int) -> None:
    db.execute(sign_ins.delete().where(sign_ins.c.profile == profile))


def _still_guest(db: Connection, caller: Profile | None) -> int | None:
    """The caller's id if they are a guest, which no other request can now change."""
    mine = profiles.c.id == (caller.id if caller else None)
    query = select(profiles.c.id).where(mine, profiles.c.name.is_(None)).with_for_update()
    guest: int | None = db.scalar(query)
    return guest
