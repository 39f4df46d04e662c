"""The HTTP routes of tournaments."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse

from fourfold.server.archive.routes import download
from fourfold.server.identity.caller import caller_of
from fourfold.server.refusals import RefusedError
from fourfold.server.tournaments import tables
from fourfold.server.tournaments.messages import (
    CreateTournament,
    Entered,
    JoinTournament,
    Organised,
    Schedule,
    TournamentCommand,
    TournamentSnapshot,
    TournamentSummary,
)
from fourfold.server.tournaments.owners import viewer_of
from fourfold.server.tournaments.tournaments import Tournaments
from fourfold.server.tournaments.views import Views, scheduled
from fourfold.server.web.context import Bearer, address_of, part_of

router = APIRouter(prefix="/api/tournaments", tags=["tournaments"])


class CsvResponse(Response):
    media_type = "text/csv"


@router.post("")
async def create_tournament(request: Request, body: CreateTournament) -> Organised:
    return await part_of(request, Tournaments).admission.create(
        body, address_of(request), await caller_of(request)
    )


@router.get("")
async def list_tournaments(request: Request) -> list[TournamentSummary]:
    """The listed tournaments that admit entrants, newest first."""
    return await part_of(request, Tournaments).admission.listed()


@router.post("/join")
async def join_tournament(request: Request, body: JoinTournament) -> Entered:
    return await part_of(request, Tournaments).admission.join(
        body, address_of(request), await caller_of(request)
    )


@router.get("/invitations/{code}")
async def get_tournament_invitation(request: Request, code: str) -> TournamentSummary:
    """What a code leads to. It enters nobody, and a wrong code counts as a guess."""
    return await part_of(request, Tournaments).admission.invitation(code, address_of(request))


@router.get("/{tournament}", openapi_extra={"security": [{}]})
async def get_tournament(request: Request, tournament: str, bearer: Bearer) -> TournamentSnapshot:
    """With an entrant's secret, it has their `seat`."""
    tournaments = part_of(request, Tournaments)
    viewer = (
        await viewer_of(request, tournaments.store, tournament, bearer.credentials)
        if bearer
        else None
    )
    return await tournaments.look(tournament, viewer)


@router.post("/{tournament}/commands")
async def send_tournament_command(
    request: Request, tournament: str, asked: TournamentCommand, bearer: Bearer
) -> TournamentSnapshot:
    """Answers once the command is committed. A repeated id succeeds and changes nothing."""
    tournaments = part_of(request, Tournaments)
    viewer = (
        await viewer_of(request, tournaments.store, tournament, bearer.credentials)
        if bearer
        else None
    )
    if viewer is None:
        raise RefusedError("no-secret", "Send the organiser's secret: Authorization: Bearer ...")
    return await tournaments.command(tournament, viewer, asked)


@router.get("/{tournament}/matches")
async def list_tournament_matches(
    request: Request, tournament: str, only: Annotated[int | None, Query(alias="round")] = None
) -> Schedule:
    """The games of one round, or of all so far."""
    matches = enumerate((await whole(request, tournament)).tournament.matches)
    return Schedule(
        matches=[scheduled(n, match) for n, match in matches if only in (None, match.round)]
    )


@router.get("/{tournament}/standings.csv", response_class=CsvResponse)
async def download_standings(request: Request, tournament: str) -> Response:
    return _csv(tables.standings_csv(await whole(request, tournament)), "standings.csv")


@router.get("/{tournament}/crosstable.csv", response_class=CsvResponse)
async def download_cross_table(request: Request, tournament: str) -> Response:
    text = await asyncio.to_thread(tables.cross_table_csv, await whole(request, tournament))
    return _csv(text, "crosstable.csv")


@router.get("/{tournament}/records", response_class=PlainTextResponse)
async def download_tournament_games(request: Request, tournament: str) -> PlainTextResponse:
    """Its finished games as one file of records."""
    text = await part_of(request, Tournaments).exports.records(tournament, address_of(request))
    return download(text, "tournament-games.txt")


async def whole(request: Request, tournament: str) -> Views:
    return await part_of(request, Tournaments).exports.views(tournament, address_of(request))


def _csv(text: str, name: str) -> Response:
    return CsvResponse(text, headers={"Content-Disposition": f'attachment; filename="{name}"'})
