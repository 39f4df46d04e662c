"""A tournament's page, its projector and its cross table."""

import asyncio

from fastapi import APIRouter, Request, Response

from fourfold.language import t
from fourfold.server.refusals import RefusedError
from fourfold.server.site.missing import MissingPageError
from fourfold.server.site.templating import page
from fourfold.server.tournaments.contenders import BYE, COMPUTER
from fourfold.server.tournaments.routes import whole
from fourfold.server.tournaments.tables import cross_table
from fourfold.server.tournaments.tournaments import Tournaments
from fourfold.server.tournaments.views import Views
from fourfold.server.web.context import part_of

router = APIRouter(prefix="/tournament", include_in_schema=False)


@router.api_route("/{tournament}", methods=["GET", "HEAD"])
async def overview(request: Request, tournament: str) -> Response:
    return _page(request, "tournament.html", await _views(request, tournament))


@router.api_route("/{tournament}/screen", methods=["GET", "HEAD"])
async def projector(request: Request, tournament: str) -> Response:
    return _page(request, "tournament_screen.html", await _views(request, tournament))


@router.api_route("/{tournament}/table", methods=["GET", "HEAD"])
async def table(request: Request, tournament: str) -> Response:
    await _views(request, tournament)
    return await asyncio.to_thread(_table_page, request, await whole(request, tournament))


async def _views(request: Request, tournament: str) -> Views:
    try:
        return (await part_of(request, Tournaments).store.current(tournament)).views
    except RefusedError as refusal:
        if refusal.error == "unknown-tournament":
            raise MissingPageError(refusal.reason) from None
        raise


def _table_page(request: Request, views: Views) -> Response:
    values = {"table": cross_table(views), "points": _points, "BYE": BYE, "COMPUTER": COMPUTER}
    return _page(request, "tournament_table.html", views, **values)


def _page(request: Request, template: str, views: Views, **values: object) -> Response:
    summary = views.summary
    title = summary.name or t("{game} tournament", game=summary.title)
    return page(request, template, 200, summary=summary, title=title, **values)


def _points(points: float) -> str:
    """Writes 2.5 as "2½"."""
    whole_points, quarters = divmod(round(4 * points), 4)
    fraction = ("", "¼", "½", "¾")[quarters]
    return f"{whole_points or ''}{fraction}" or "0"
