"""The one way in to tournaments, for routes and sockets alike, and the upkeep that they need."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, select

from fourfold.language import t
from fourfold.server import keys
from fourfold.server.background import Background
from fourfold.server.identity.profile import ProfileChanged
from fourfold.server.lobby.codes import TOURNAMENT_LENGTH, read_code
from fourfold.server.lobby.lobby import Lobby
from fourfold.server.profiles.profiles import Profiles
from fourfold.server.refusals import BusyError, RefusedError, UnavailableError
from fourfold.server.rooms.room import GameCalledOff, GameEnded
from fourfold.server.rooms.room.clock import DailyControl
from fourfold.server.rooms.room.events import TurnUp
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.rooms.within import RoomsWithin
from fourfold.server.settings import Settings
from fourfold.server.storage.database import Database
from fourfold.server.storage.outbox import Outbox
from fourfold.server.storage.topics import Topics
from fourfold.server.tournaments import commands, limits, owners, results, rounds
from fourfold.server.tournaments.admission import Admission
from fourfold.server.tournaments.contenders import Draw
from fourfold.server.tournaments.exports import Exports
from fourfold.server.tournaments.feeds import Feeds
from fourfold.server.tournaments.messages import (
    NextRoundCommand,
    TournamentCommand,
    TournamentSnapshot,
)
from fourfold.server.tournaments.model import Tournament
from fourfold.server.tournaments.rows import tournaments
from fourfold.server.tournaments.store import TOPIC_KIND, TournamentStore
from fourfold.server.tournaments.views import Viewer
from fourfold.server.web.sockets import OpenFeed
from fourfold.workers import JobFailedError, Pool

log = logging.getLogger(__name__)

SWEEP_INTERVAL = 1.0
_PAIRING_ATTEMPTS = 5
_ENDED, _CALLED_OFF = "standings", "no-shows"  # its subscribers in the outbox


class _OvertakenError(Exception):
    """The entrants or their points changed while a round was being paired."""


class Tournaments:
    def __init__(
        self,
        database: Database,
        outbox: Outbox,
        topics: Topics,
        background: Background,
        rooms: Rooms,
        within: RoomsWithin,
        lobby: Lobby,
        profiles: Profiles,
        settings: Settings,
    ) -> None:
        self.store = TournamentStore(database, within, rooms.time, background)
        self.admission = Admission(self.store, lobby, rooms.time, strangers=settings.strangers)
        self.exports = Exports(self.store, database)
        self.feeds: dict[str, OpenFeed] = Feeds(self.store, rooms, topics, self.command).by_kind
        self._outbox, self._background, self._rooms = outbox, background, rooms
        self._pool = Pool(1, niceness=5)
        topics.own(TOPIC_KIND, self.store.hear)
        profiles.exporters["tournaments"] = owners.export
        outbox.in_same_commit(ProfileChanged, partial(owners.follow_profiles, self.store))
        outbox.subscribe(_ENDED, GameEnded, self._record, lambda fact: fact.tournament)
        outbox.subscribe(_CALLED_OFF, GameCalledOff, self._record, lambda fact: fact.tournament)

    def start(self) -> None:
        self._background.repeat(self.sweep, SWEEP_INTERVAL)
        self._background.repeat(self.store.poll, SWEEP_INTERVAL)

    def close(self) -> None:
        self._pool.close()

    async def tidy(self) -> None:
        self._pool.rest()
        await self.store.expire(self._now())

    async def look(self, tournament_id: str, viewer: Viewer | None) -> TournamentSnapshot:
        """It counts every game that has ended. An entrant who asks has turned up for their game."""
        with suppress(UnavailableError):
            await self._outbox.deliver(_ENDED, _CALLED_OFF)
        seen = (await self.store.current(tournament_id)).views.snapshot(viewer, self._now())
        if viewer and seen.seat and not isinstance(seen.clock, DailyControl):
            with suppress(RefusedError):
                cached = await self._rooms.cache.hold(seen.seat.room)
                await self._rooms.cache.change(cached, TurnUp(viewer.secret_hash))
        return seen

    async def command(
        self, tournament_id: str, viewer: Viewer, asked: TournamentCommand
    ) -> TournamentSnapshot:
        """Returns once it is committed."""
        secret_hash, cached = viewer.secret_hash, await self.store.current(tournament_id)
        if commands.is_due(cached.tournament, secret_hash, asked):
            # A game that has just ended must not count as under way.
            await self._outbox.deliver(_ENDED, _CALLED_OFF)
            if asked.type == "next-round":
                await self._begin_round(tournament_id, secret_hash, asked)
            else:
                edit = partial(commands.obey, secret_hash=secret_hash, command=asked)
                await self.store.change(tournament_id, edit)
        return cached.views.snapshot(viewer, self._now())

    def shut_down(self, db: Connection, code_or_id: str) -> bool:
        """Ends a tournament on the host's word, and blanks its name. False if there is none."""
        code = read_code(code_or_id, TOURNAMENT_LENGTH) or ""
        named = (tournaments.c.id == code_or_id) | (tournaments.c.code == code)
        if tournament_id := db.scalar(select(tournaments.c.id).where(named)):
            self.store.change_within(db, tournament_id, _shut_down)
        return tournament_id is not None

    async def sweep(self) -> None:
        """Begins the rounds that are due. Of two servers that try, the second changes nothing."""
        for tournament_id in await self.store.due(self._now()):
            with suppress(RefusedError):
                head = (await self.store.current(tournament_id)).tournament.head
                if head.due is not None and head.due <= self._now():
                    following = head.round + 1
                    asked = NextRoundCommand(
                        id=keys.new_request_id(), type="next-round", round=following
                    )
                    await self._begin_round(tournament_id, head.organiser_hash, asked)

    async def _begin_round(
        self, tournament_id: str, secret_hash: str, asked: NextRoundCommand
    ) -> None:
        for _ in range(_PAIRING_ATTEMPTS):
            with suppress(_OvertakenError):
                return await self._try_round(tournament_id, secret_hash, asked)
        raise BusyError

    async def _try_round(
        self, tournament_id: str, secret_hash: str, asked: NextRoundCommand
    ) -> None:
        """Pairs outside the lock, and commits only if the pairing still holds."""
        seen = (await self.store.current(tournament_id)).tournament
        if not commands.is_due(seen, secret_hash, asked):
            return
        commands.require_next_round(seen, asked)
        job = rounds.pairing_job(seen)
        draw = await self._pair(job) if job else None

        def begin(draft: Tournament) -> None:
            if draft.revision != seen.revision and (
                draft.head.round != seen.head.round or rounds.pairing_job(draft) != job
            ):
                raise _OvertakenError
            if job and draw is None:
                draft.head.unpairable = True
            else:
                commands.obey(draft, secret_hash, asked, draw)

        cached = await self.store.change(tournament_id, begin)
        if job and draw is None:
            raise RefusedError("unpairable", rounds.problem(cached.tournament) or t("Try again."))

    async def _pair(self, job: rounds.PairingJob) -> Draw | None:
        try:
            draw: Draw | None = await self._pool.run(
                job.function, *job.arguments, seconds=limits.PAIRING_DEADLINE
            )
        except (JobFailedError, OSError) as error:
            log.error("Cannot pair a round: %s", error)
            raise BusyError from None
        return draw

    def _record(self, db: Connection, ending: GameEnded | GameCalledOff) -> None:
        try:
            self.store.change_within(
                db, ending.tournament or "", partial(results.record, ending=ending)
            )
        except RefusedError as refusal:
            if refusal.error != "unknown-tournament":
                raise

    def _now(self) -> float:
        return self._rooms.time.now().service


def _shut_down(tournament: Tournament) -> None:
    tournament.head.terms = replace(tournament.terms, name="")
    results.end_early(tournament)
