"""A tournament as the topic of a socket, in three sizes.

entries/ID       an entrant's next game
tournaments/ID   that, the standings and the round's games
projectors/ID    those and every board, sending only what has changed
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from starlette.websockets import WebSocket

from fourfold.language import t
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.storage.topics import Topics
from fourfold.server.tournaments import limits
from fourfold.server.tournaments.boards import Boards
from fourfold.server.tournaments.messages import (
    COMMAND,
    LiveBoard,
    Progress,
    Projection,
    TournamentCommand,
)
from fourfold.server.tournaments.owners import viewer_of
from fourfold.server.tournaments.store import (
    TOPIC_KIND,
    CachedTournament,
    TournamentStore,
    unknown_tournament,
)
from fourfold.server.tournaments.views import Viewer
from fourfold.server.web.errors import parse
from fourfold.server.web.sockets import Feed, OpenFeed, too_many_sockets

_ENTRIES, _PROJECTORS = "entries", "projectors"
_GATHER = 0.2  # seconds, so that a burst of results is sent once
# Beyond so many sockets times entrants, writing all the snapshots at once would hold up moves.
# Each socket then catches up at its own heartbeat.
_ROWS_AT_ONCE = 20_000

Obey = Callable[[str, Viewer, TournamentCommand], Awaitable[object]]


class Feeds:
    def __init__(self, store: TournamentStore, rooms: Rooms, topics: Topics, obey: Obey) -> None:
        self.by_kind: dict[str, OpenFeed] = {
            kind: partial(self._open, kind) for kind in (_ENTRIES, TOPIC_KIND, _PROJECTORS)
        }
        self._store, self._rooms, self._topics, self._obey = store, rooms, topics, obey
        self._waking: set[CachedTournament] = set()
        self._boards: dict[CachedTournament, Boards] = {}
        store.on_changed = self._wake_soon

    @asynccontextmanager
    async def _open(
        self, kind: str, socket: WebSocket, name: str, secret: str | None
    ) -> AsyncIterator[Feed]:
        viewer = await viewer_of(socket, self._store, name, secret)
        cached = await self._store.current(name)
        cached.views.progress(viewer, 0)  # refuses a wrong secret
        most = (
            limits.PROJECTORS_A_TOURNAMENT if kind == _PROJECTORS else limits.SOCKETS_A_TOURNAMENT
        )
        if cached.sockets[kind] >= most:
            raise too_many_sockets(t("This tournament has no space for more watchers."))
        if kind == _PROJECTORS and cached not in self._boards:
            wake = partial(self._topics.wake, f"{_PROJECTORS}/{name}")
            self._boards[cached] = Boards(cached, self._rooms, wake)
        cached.sockets[kind] += 1
        try:
            yield _TournamentFeed(
                kind, cached, viewer, self._boards.get(cached), self._rooms, self._obey
            )
        finally:
            cached.sockets[kind] -= 1
            if not cached.sockets[kind]:
                del cached.sockets[kind]
                if kind == _PROJECTORS:
                    await self._boards.pop(cached).close()

    def _wake_soon(self, cached: CachedTournament) -> None:
        if cached.sockets and cached not in self._waking:
            self._waking.add(cached)
            asyncio.get_running_loop().call_later(_GATHER, self._wake, cached)

    def _wake(self, cached: CachedTournament) -> None:
        self._waking.remove(cached)
        for kind, count in cached.sockets.items():
            if kind == _ENTRIES or count * len(cached.tournament.entrants) <= _ROWS_AT_ONCE:
                self._topics.wake(f"{kind}/{cached.tournament.id}")


class _TournamentFeed:
    def __init__(
        self,
        kind: str,
        cached: CachedTournament,
        viewer: Viewer | None,
        boards: Boards | None,
        rooms: Rooms,
        obey: Obey,
    ) -> None:
        self._kind, self._cached, self._viewer, self._boards = kind, cached, viewer, boards
        self._time, self._obey = rooms.time, obey
        self._sent = -1
        self._boards_sent: dict[int, LiveBoard] = {}

    @property
    def revision(self) -> int:
        return self._cached.tournament.revision

    def snapshot(self) -> Progress | Projection:
        if self._cached.gone:
            raise unknown_tournament()
        views, now = self._cached.views, self._time.now().service
        behind, self._sent = self.has_drifted(), self.revision
        if self._kind == _ENTRIES:
            return views.progress(self._viewer, now)
        if self._kind == TOPIC_KIND or self._boards is None:
            return views.snapshot(self._viewer, now)
        sent, self._boards_sent = self._boards_sent, dict(self._boards.drawn)
        return Projection(
            tournament=views.snapshot(self._viewer, now) if behind else None,
            boards=[board for n, board in self._boards_sent.items() if sent.get(n) is not board],
        )

    def has_drifted(self) -> bool:
        return self._sent != self.revision or self._cached.gone

    async def command(self, text: str | bytes) -> str:
        asked = parse(COMMAND, text)
        if not self._viewer:
            raise RefusedError("no-secret", "Spectators can only watch.")
        await self._obey(self._cached.tournament.id, self._viewer, asked)
        return asked.id
