"""A database's rooms, without a server."""

from fourfold.server.rooms.store import RoomStore
from fourfold.server.storage.database import Database
from fourfold.server.storage.outbox import Outbox
from fourfold.server.storage.service_time import ServiceTime


def store_of(database: Database) -> RoomStore:
    return RoomStore(database, Outbox(database, ServiceTime(database)))
