"""Which rooms still need each profile: its unfinished games, and the challenges that it is sent."""

from sqlalchemy import BigInteger, Column, Connection, ForeignKey, Index, String, Table, select

from fourfold.server.rooms.room.facts import SeatsChanged
from fourfold.server.storage.schema import metadata

open_seats = Table(
    "open_seats",
    metadata,
    Column("room", String, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("secret", String, primary_key=True),  # hashed; empty for someone who is challenged
    Column("profile", BigInteger, nullable=False),
    Index("open_seats_profile", "profile"),
)


def note_seats(db: Connection, changes: list[SeatsChanged]) -> None:
    latest = {change.room: change.seats for change in changes}
    db.execute(open_seats.delete().where(open_seats.c.room.in_(latest)))
    rows = [
        {"room": room, "secret": secret_hash, "profile": profile}
        for room, seats in latest.items()
        for secret_hash, profile in seats
    ]
    if rows:
        db.execute(open_seats.insert(), rows)


def open_seats_of(db: Connection, profile: int) -> list[tuple[str, str]]:
    """Each seat's room, and its secret's hash, which is empty where the profile is challenged."""
    query = select(open_seats.c.room, open_seats.c.secret).where(open_seats.c.profile == profile)
    return [(row.room, row.secret) for row in db.execute(query)]
