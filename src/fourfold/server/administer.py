"""Carries out an order of `fourfold admin`, whether or not the site is running."""

import asyncio

from sqlalchemy import URL

from fourfold.rules.errors import FourfoldError
from fourfold.server.moderation.admin import Order
from fourfold.server.moderation.console import send_order
from fourfold.server.refusals import RefusedError
from fourfold.server.service import Service
from fourfold.server.settings import Settings
from fourfold.server.storage.address import file_of
from fourfold.server.storage.database import Database
from fourfold.server.storage.lock import InUseError, locked


def administer(url: URL, order: Order) -> str:
    """Returns what to tell the host. Raises FourfoldError."""
    file = file_of(url)
    if file and not file.exists():
        raise FourfoldError(f"there is no database at {file}; name yours with --database")
    try:
        with locked(url):
            return asyncio.run(_directly(url, order))
    except InUseError:
        assert file
        return send_order(file, order)
    except RefusedError as refusal:
        raise FourfoldError(refusal.reason) from None


async def _directly(url: URL, order: Order) -> str:
    """A server that never starts serving. Those that serve hear of its writes as usual."""
    service = Service(Settings(), Database(url))
    service.rooms.cache.on_saved = lambda room: None  # the computer's moves are theirs to make
    try:
        await service.time.report()
        return await service.admin.obey(order)
    finally:
        await service.stop()
