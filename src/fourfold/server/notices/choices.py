"""A profile's choices of how to be told, its address, and resetting a password through that."""

import re
import secrets
from typing import Any

from sqlalchemy import Connection, func, select

from fourfold.language import t
from fourfold.server import keys, limits
from fourfold.server.identity.profile import Profile
from fourfold.server.identity.rows import profile_named, profiles
from fourfold.server.notices import rows
from fourfold.server.notices.messages import (
    NOTICE_KINDS,
    ChoosePush,
    MailChoices,
    NoticeChoices,
    NoticeKind,
)
from fourfold.server.notices.postman import Postman
from fourfold.server.notices.queue import add_notice
from fourfold.server.notices.rows import MAIL, mail_addresses, mail_keys, push_subscriptions
from fourfold.server.profiles.sign_ins import SignIns
from fourfold.server.refusals import RefusedError
from fourfold.server.storage.database import Database, upsert
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.throttle import Rate, Throttle
from fourfold.server.web.language import readers_language

_WORD = r"[\w!#$%&'*+/=?^`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII)
_TOO_MANY = t("Too much mail has been asked for.")


class Choices:
    def __init__(
        self,
        database: Database,
        time: ServiceTime,
        postman: Postman,
        sign_ins: SignIns,
        scale: float,
    ) -> None:
        self._database, self._time, self._postman, self._sign_ins = (
            database,
            time,
            postman,
            sign_ins,
        )
        self._to_one = Throttle(Rate(limits.MAIL_BURST, limits.MAIL_INTERVAL, _TOO_MANY))
        asking = Rate(limits.SIGN_UP_BURST, limits.SIGN_UP_INTERVAL, _TOO_MANY)
        self._from_one = Throttle(asking.scaled(scale))

    async def of(self, profile: Profile | None) -> NoticeChoices:
        pusher, has_mail = self._postman.pusher, self._postman.mailer is not None
        mail = await self._database.read(lambda db: _mail_choices(db, profile.id if profile else 0))
        return NoticeChoices(
            push_key=pusher.public_key if pusher else None, has_mail=has_mail, mail=mail
        )

    async def choose_push(
        self, profile: Profile, token: str, asked: ChoosePush
    ) -> list[NoticeKind]:
        """Returns the kinds that this device now gets."""
        if self._postman.pusher is None:
            raise RefusedError("turned-off", t("This site sends no push."))
        self._postman.pusher.check(asked.subscription)
        column, device, language = (
            push_subscriptions.c,
            keys.hashed(asked.subscription.endpoint),
            readers_language(),
        )

        def choose(db: Connection) -> list[NoticeKind]:
            mine = column.profile == profile.id
            known = db.scalar(select(column.kinds).where(mine, column.id == device))
            kinds = _kinds(known or " ".join(NOTICE_KINDS)) if asked.kinds is None else asked.kinds
            db.execute(push_subscriptions.delete().where(column.id == device))
            if (db.scalar(select(func.count()).where(mine)) or 0) >= limits.SIGN_INS_KEPT:
                raise RefusedError("not-allowed", t("Your profile has push on too many devices."))
            row = {"id": device, "profile": profile.id, "sign_in": keys.hashed(token)}
            row |= {"subscription": asked.subscription.model_dump_json(), "language": language}
            if kinds:
                upsert(db, push_subscriptions, row | {"kinds": " ".join(kinds)})
            return kinds

        return await self._database.write(choose)

    async def set_address(self, profile: Profile, typed: str, password: str, source: str) -> None:
        """An address can reset the password, so it takes that password to set one."""
        await self._sign_ins.confirm(profile, password, source)
        address, language = _read_address(typed) if typed.strip() else "", readers_language()
        if address:
            self._require_mail()
            self._from_one.spend(source)
            for key in (str(profile.id), address.lower()):
                self._to_one.spend(key)

        def replace(db: Connection) -> None:
            db.execute(mail_keys.delete().where(mail_keys.c.profile == profile.id))
            db.execute(mail_addresses.delete().where(mail_addresses.c.profile == profile.id))
            if address:
                row = {"profile": profile.id, "address": address, "confirmed": False, "kinds": ""}
                row |= {"language": language, "unsubscribe": secrets.token_hex(16)}
                upsert(db, mail_addresses, row)
                add_notice(db, profile.id, MAIL, "confirm", self._time.now())

        await self._database.write(replace)

    async def confirm(self, token: str) -> None:
        def confirm(db: Connection) -> None:
            key = rows.find_mail_key(db, token, "confirm", self._time.now().wall)
            if key is None:
                raise _dead_link()
            this = mail_addresses.c.profile == key.profile, mail_addresses.c.address == key.bound
            db.execute(mail_addresses.update().where(*this).values(confirmed=True))

        await self._database.write(confirm)

    async def choose_mail(self, profile: Profile, kinds: list[NoticeKind]) -> None:
        await self._set_kinds(mail_addresses.c.profile == profile.id, kinds)

    async def choose_language(self, profile: Profile, token: str, language: str) -> None:
        """For the profile's mail, and for push to the device that has this sign-in."""
        mail = mail_addresses.update().where(mail_addresses.c.profile == profile.id)
        push = push_subscriptions.update().where(push_subscriptions.c.sign_in == keys.hashed(token))

        def choose(db: Connection) -> None:
            for statement in (mail, push):
                db.execute(statement.values(language=language))

        await self._database.write(choose)

    async def unsubscribe(self, token: str) -> None:
        if token.isascii() and token.isalnum():
            await self._set_kinds(mail_addresses.c.unsubscribe == token, [])

    async def ask_for_reset(self, name: str, source: str) -> None:
        """It answers the same whether or not the profile has an address."""
        self._require_mail()
        self._from_one.spend(source)
        profile = await self._database.read(lambda db: profile_named(db, name))
        if profile is None:
            raise RefusedError("unknown-profile", t("Nobody has that name."))
        self._to_one.spend(f"reset {profile.id}")
        now = self._time.now()
        await self._database.write(lambda db: add_notice(db, profile.id, MAIL, "reset", now))

    async def reset(self, token: str, password: str) -> str:
        """Ends every sign-in, and returns the token of a new one."""

        def owner(db: Connection) -> int:
            key = rows.find_mail_key(db, token, "reset", self._time.now().wall)
            query = select(profiles.c.password).where(profiles.c.id == (key and key.profile))
            if key is None or keys.hashed(db.scalar(query) or "") != key.bound:
                raise _dead_link()
            return int(key.profile)

        await self._database.read(owner)
        hashed = await self._sign_ins.passwords.hash(password)
        return await self._database.write(
            lambda db: self._sign_ins.set_password(db, owner(db), hashed)
        )

    async def _set_kinds(self, which: Any, kinds: list[NoticeKind]) -> None:
        statement = mail_addresses.update().where(which).values(kinds=" ".join(kinds))
        await self._database.write(lambda db: db.execute(statement).close())

    def _require_mail(self) -> None:
        if self._postman.mailer is None:
            raise RefusedError("turned-off", t("This site sends no mail."))


def exported(db: Connection, profile: int) -> dict[str, object]:
    devices = select(push_subscriptions.c.kinds).where(push_subscriptions.c.profile == profile)
    return {"mail": _mail_choices(db, profile), "push": [*map(_kinds, db.scalars(devices))]}


def _mail_choices(db: Connection, profile: int) -> MailChoices | None:
    if (row := rows.mail_address_of(db, profile)) is None:
        return None
    return MailChoices(address=row.address, confirmed=row.confirmed, kinds=_kinds(row.kinds))


def _kinds(stored: str) -> list[NoticeKind]:
    return [kind for kind in NOTICE_KINDS if kind in stored.split()]


def _read_address(typed: str) -> str:
    """Also as it is copied from a mail program: Ann <ann@example.org>"""
    local, _, domain = re.sub(r"^.*<|>$|^mailto:", "", typed.strip()).rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode().lower()}"
    except UnicodeError:
        address = ""
    if not _ADDRESS.fullmatch(address) or "=?" in address:  # that would be decoded in a header
        raise RefusedError(
            "invalid", t("That is not an address for mail, such as ann@example.org.")
        )
    return address


def _dead_link() -> RefusedError:
    return RefusedError(
        "unknown-link", t("That link has been used, or has run out. Ask for another.")
    )
