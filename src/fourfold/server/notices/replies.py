"""Takes replies from the host's mail server, by LMTP or SMTP, and plays the moves in them.

The reply's address is the secret, so who sent it doesn't matter. An answer goes to the profile's
confirmed address, never to the sender, whom anyone can forge.
"""

import asyncio
import hashlib
import logging
import socket
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection, Row

from fourfold.language import ENGLISH, read_language, sentence, t, translate
from fourfold.rules.errors import FourfoldError
from fourfold.server import limits
from fourfold.server.notices.queue import add_notice
from fourfold.server.notices.reading import is_automatic, moves_in, own_lines
from fourfold.server.notices.rows import MAIL, find_mail_key, mail_address_of, mail_keys
from fourfold.server.refusals import RefusedError, UnavailableError
from fourfold.server.rooms.cache import CachedRoom
from fourfold.server.rooms.room import Command
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.storage.database import Database

_LATE = t("That reply was for an earlier turn, and the game has moved on.")
_TRY_LATER = "451 Try again later"


def require_free_port(address: str) -> None:
    """Raises FourfoldError before the site starts, where later it would be a traceback."""
    where = urlsplit(address)
    family = socket.AF_INET6 if ":" in (where.hostname or "") else socket.AF_INET
    try:
        socket.create_server((where.hostname or "", where.port or 0), family=family).close()
    except OSError as error:
        raise FourfoldError(f"cannot take replies at {address}: {error.strerror}") from None


class Replies:
    """A handler for aiosmtpd, which names its methods."""

    def __init__(self, database: Database, rooms: Rooms) -> None:
        self._database, self._rooms = database, rooms

    async def listen(self, address: str) -> asyncio.Server:
        from aiosmtpd.lmtp import LMTP
        from aiosmtpd.smtp import SMTP

        logging.getLogger("mail.log").disabled = True  # it would log addresses, and their secrets
        where, loop = urlsplit(address), asyncio.get_running_loop()
        protocol = partial(
            LMTP if where.scheme == "lmtp" else SMTP,
            self,
            data_size_limit=limits.UPLOAD_BYTES,
            timeout=limits.REQUEST_WAIT,
            hostname="fourfold",
            loop=loop,
        )
        return await loop.create_server(protocol, where.hostname, where.port or 0)

    async def handle_RCPT(self, _: Any, __: Any, envelope: Any, address: str, ___: Any) -> str:  # noqa: N802
        if envelope.rcpt_tos:  # LMTP would owe an answer for each
            return "452 One recipient at a time"
        try:
            if await self._key(address) is None:
                return "550 No turn is waiting at this address"
        except UnavailableError:
            return _TRY_LATER
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _: Any, __: Any, envelope: Any) -> str:  # noqa: N802
        content: bytes = envelope.original_content
        try:
            message = await asyncio.to_thread(message_from_bytes, content, policy=policy.default)
            key = await self._key(envelope.rcpt_tos[0])
            if key and not is_automatic(message, envelope.mail_from):
                await self._obey(key, message, hashlib.sha256(content).hexdigest())
        except UnavailableError:
            return _TRY_LATER
        return "250 OK"

    async def handle_exception(self, _: Exception) -> str:
        return "554 That mail cannot be read"

    async def _key(self, address: str) -> Row[Any] | None:
        token, wall = address.rpartition("@")[0].rpartition("+")[2], self._rooms.time.now().wall
        return await self._database.read(lambda db: find_mail_key(db, token, "reply", wall))

    async def _obey(self, key: Row[Any], message: EmailMessage, digest: str) -> None:
        room_id, version = key.bound.split()
        try:
            cached = await self._rooms.cache.current(room_id)
            if await self._play(cached, key.profile, int(version), message, digest):
                await self._answer(key, room_id, "same turn", "")
        except UnavailableError:
            raise
        except (RefusedError, FourfoldError) as error:
            stale = isinstance(error, RefusedError) and error.error == "stale"
            await self._answer(key, room_id, "refusal", _LATE if stale else sentence(str(error)))

    async def _play(
        self, cached: CachedRoom, profile: int, version: int, message: EmailMessage, digest: str
    ) -> bool:
        """Returns whether the turn is still that profile's, and goes on from a new position."""
        room = cached.room
        seat = next((seat for seat in room.seats if seat.profile == profile), None)
        if seat is None:
            raise RefusedError("wrong-secret", t("You no longer have a seat in that game."))
        current = room.version == version and room.status == "playing"
        # A late reply goes to the room all the same: it knows a repeat, and else gives the cause.
        lines = await asyncio.to_thread(own_lines, message) if current else []
        for ply, move in enumerate(moves_in(lines, room.game) if current else [""]):
            order = Command(
                seat.secret_hash, f"{digest} {ply}", "move", version=version + ply, move=move
            )
            await self._rooms.cache.change(cached, order)
        return current and cached.room.turn is seat.side

    async def _answer(self, key: Row[Any], room_id: str, kind: str, detail: str) -> None:
        """Only so many times, so that two machines cannot write to each other for ever."""

        def add(db: Connection) -> None:
            unspent = mail_keys.c.token == key.token, mail_keys.c.uses < limits.ANSWERS_A_TURN
            spend = mail_keys.update().where(*unspent).values(uses=mail_keys.c.uses + 1)
            if db.execute(spend).rowcount:
                now = self._rooms.time.now()
                to = mail_address_of(db, key.profile)  # a notice keeps only plain text
                said = translate(detail, (to and read_language(to.language)) or ENGLISH)
                add_notice(db, key.profile, MAIL, kind, now, room=room_id, detail=said)

        await self._database.write(add)
