"""Starts and stops whichever of mail, replies and push the host has set up."""

import asyncio

from fourfold.server.archive.archive import Archive
from fourfold.server.background import Background
from fourfold.server.notices.mail import Mailer
from fourfold.server.notices.postman import Postman
from fourfold.server.notices.push import Pusher, new_private_key
from fourfold.server.notices.queue import NoticeQueue
from fourfold.server.notices.replies import Replies
from fourfold.server.notices.rows import site_key
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.settings import Settings
from fourfold.server.storage.database import Database
from fourfold.server.storage.outbox import Outbox

ROUND_INTERVAL = 0.5


class Notices:
    def __init__(
        self,
        settings: Settings,
        database: Database,
        outbox: Outbox,
        rooms: Rooms,
        archive: Archive,
        background: Background,
    ) -> None:
        self.postman = Postman(database, rooms, archive, background)
        self.reply_server: asyncio.Server | None = None
        self._settings, self._database, self._background = settings, database, background
        self._replies = Replies(database, rooms)
        if settings.mail or settings.push:
            NoticeQueue(outbox, rooms.time)

    async def start(self) -> None:
        settings, mail = self._settings, self._settings.mail
        if settings.push:
            key = await self._database.write(lambda db: site_key(db, "push", new_private_key))
            self.postman.pusher = Pusher(settings.push, settings.push_services, key)
        if mail:
            self.postman.mailer = Mailer(mail, settings.public_url or "")
        if mail and mail.replies:
            self.reply_server = await self._replies.listen(mail.replies)
        if mail or settings.push:
            self._background.repeat(self.postman.send_due, ROUND_INTERVAL)

    def close(self) -> None:
        if self.reply_server:
            self.reply_server.close()
        if self.postman.pusher:
            self.postman.pusher.close()
