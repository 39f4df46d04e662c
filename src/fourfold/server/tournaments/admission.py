"""How people come by a tournament: making one, its code, and the list of open ones."""

import asyncio
from contextlib import suppress
from functools import partial

from fourfold.game import Game
from fourfold.language import t
from fourfold.server import keys
from fourfold.server.identity.profile import Profile
from fourfold.server.lobby.codes import TOURNAMENT_LENGTH, new_code, read_code
from fourfold.server.lobby.lobby import Lobby, name_for
from fourfold.server.refusals import BusyError, RefusedError
from fourfold.server.storage.service_time import ServiceTime
from fourfold.server.tournaments import entries, limits
from fourfold.server.tournaments.first_wins import first_player_wins
from fourfold.server.tournaments.messages import (
    CreateTournament,
    Entered,
    JoinTournament,
    Organised,
    TournamentSummary,
)
from fourfold.server.tournaments.model import Entrant, Head, Terms, Tournament
from fourfold.server.tournaments.store import TournamentStore

_CODE_ATTEMPTS = 20


class Admission:
    def __init__(
        self, store: TournamentStore, lobby: Lobby, time: ServiceTime, *, strangers: bool
    ) -> None:
        self._store, self._lobby, self._time = store, lobby, time
        self._strangers = strangers

    async def create(
        self, asked: CreateTournament, address: str, caller: Profile | None
    ) -> Organised:
        if (asked.listed or asked.rated) and not (caller and caller.name):
            reason = t(
                "Only a named profile can list a tournament, or make it rated. Sign in first."
            )
            raise RefusedError("needs-name", reason)
        if asked.listed and not self._strangers:
            raise RefusedError("turned-off", t("This site lists no tournaments. Share the code."))
        if asked.listed and caller and caller.silenced:
            raise RefusedError(
                "silenced", t("This site's host does not let you list a tournament.")
            )
        self._lobby.creations.spend(address, limits.ROOMS_A_TOURNAMENT_COSTS)
        request_id = asked.id or keys.new_request_id()
        tournament_id = keys.derive(request_id, "tournament")
        secret, now = keys.derive(request_id, "organiser"), self._time.now().service
        terms = await asyncio.to_thread(terms_of, asked)
        for _ in range(_CODE_ATTEMPTS):
            head = Head(
                terms=terms,
                code=new_code(TOURNAMENT_LENGTH),
                organiser_hash=keys.hashed(secret),
                seed=keys.new_request_id(),
                rounds=asked.rounds if asked.format == "swiss" else None,
                computer=asked.computer,
                automatic=asked.automatic,
                chat=asked.chat,
                opened=now,
                touched=now,
            )
            await self._store.add(Tournament(tournament_id, head))
            try:
                code = (await self._store.current(tournament_id)).tournament.head.code
            except RefusedError as refusal:
                if refusal.error != "unknown-tournament":  # which means that the code was in use
                    raise
            else:
                return Organised(tournament=tournament_id, secret=secret, code=code)
        raise BusyError

    async def join(self, asked: JoinTournament, address: str, caller: Profile | None) -> Entered:
        tournament = (await self._store.current(await self._find(asked.code, address))).tournament
        secret = keys.derive(asked.id or keys.new_request_id(), f"entrant {tournament.id}")
        entrant = Entrant(asked.name, keys.hashed(secret))
        if caller:
            if not (name := name_for(caller, asked.name)) and caller.silenced:
                raise RefusedError(
                    "silenced", t("This site's host does not let you choose a name.")
                )
            entrant = Entrant(name, entrant.secret_hash, caller.id, caller.kind)
        await self._store.change(tournament.id, partial(entries.enter, entrant=entrant))
        return Entered(tournament=tournament.id, secret=secret)

    async def invitation(self, code: str, address: str) -> TournamentSummary:
        return (await self._store.current(await self._find(code, address))).views.summary

    async def listed(self) -> list[TournamentSummary]:
        found = []
        for tournament_id in await self._store.listed() if self._strangers else []:
            with suppress(RefusedError):
                found.append((await self._store.current(tournament_id)).views.summary)
        return found

    async def _find(self, typed: str, address: str) -> str:
        """A wrong code counts with the wrong codes for games, and is paid for beforehand."""
        self._lobby.guesses.spend(address)
        code = read_code(typed, TOURNAMENT_LENGTH)
        if code is None:
            reason = t(
                "That is not a tournament's code, which has {length} characters.",
                length=TOURNAMENT_LENGTH,
            )
            raise RefusedError("unknown-code", reason)
        if (tournament_id := await self._store.with_code(code)) is None:
            reason = t(
                "No tournament has that code. It may be mistyped, or the tournament is over."
            )
            raise RefusedError("unknown-code", reason)
        self._lobby.guesses.refund(address)
        return tournament_id


def terms_of(asked: CreateTournament) -> Terms:
    game = Game(asked.rules)
    if asked.rated and game.rules != game.variant.name:
        raise RefusedError("invalid", t("Only a game at its default rules can be rated."))
    return Terms(
        name=asked.name,
        rules=game.rules,
        title=game.variant.title,
        system=asked.format,
        games=asked.games or (2 if first_player_wins(game.rules) else 1),
        clock=asked.clock.control() if asked.clock else None,
        wait=asked.wait,
        rated=asked.rated,
        listed=asked.listed,
    )
