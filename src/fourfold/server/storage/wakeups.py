"""LISTEN and NOTIFY. A wake-up names a topic and a revision, and losing one only costs time."""

import asyncio
import logging
import threading
from collections.abc import Callable

from sqlalchemy import URL, Connection, func, select

from fourfold.server.storage.database import POSTGRES_TIMEOUTS

log = logging.getLogger(__name__)

CHANNEL = "fourfold"
_TOPICS_A_PAYLOAD = 150  # of at most 50 bytes each; a payload must stay under 8,000
_PAUSE = 0.25


def announce(db: Connection, changes: list[tuple[str, int]]) -> None:
    """Tells every server of these topics' new revisions, when the transaction commits."""
    if db.dialect.name != "postgresql":
        return
    for at in range(0, len(changes), _TOPICS_A_PAYLOAD):
        some = changes[at : at + _TOPICS_A_PAYLOAD]
        db.execute(select(func.pg_notify(CHANNEL, " ".join(f"{r}:{n}" for r, n in some))))


class WakeupListener:
    """Calls `wake` on the event loop. It is a thread, as psycopg can't use Windows' usual loop."""

    def __init__(self, url: URL, wake: Callable[[dict[str, int]], None]) -> None:
        # Not as a URL: SQLAlchemy writes a space in ways that libpq doesn't read.
        self._arguments = POSTGRES_TIMEOUTS | dict(url.get_dialect()().create_connect_args(url)[1])
        self._wake = wake
        self._loop = asyncio.get_running_loop()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._listen, name="listener", daemon=True)
        self._thread.start()

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.to_thread(self._thread.join)

    def _listen(self) -> None:
        import psycopg

        while not self._stopping.is_set():
            try:
                with psycopg.connect(autocommit=True, **self._arguments) as db:
                    db.execute(f"LISTEN {CHANNEL}")
                    while not self._stopping.is_set():
                        for notice in db.notifies(timeout=_PAUSE):
                            self._loop.call_soon_threadsafe(
                                self._wake, read_revisions(notice.payload)
                            )
            except psycopg.Error as error:
                log.debug("Not listening for wake-ups: %s", type(error).__name__)
                self._stopping.wait(_PAUSE)


def read_revisions(text: str) -> dict[str, int]:
    """Reads "one:7 other:12"."""
    pairs = (change.partition(":") for change in text.split())
    return {name: int(revision) for name, _, revision in pairs if revision.isdecimal()}
