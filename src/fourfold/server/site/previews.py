"""The pages of invitations and finished games, with what a messenger shows of them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response

from fourfold.game import Game
from fourfold.language import t
from fourfold.server.archive.archive import Archive
from fourfold.server.archive.records import record_of
from fourfold.server.lobby.codes import read_code
from fourfold.server.lobby.lobby import Lobby
from fourfold.server.refusals import RefusedError
from fourfold.server.settings import Settings
from fourfold.server.site.templating import page
from fourfold.server.web.context import address_of, part_of

router = APIRouter(include_in_schema=False)

_PIXELS = (1200, 630)  # what messengers ask for


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    image: str


@router.api_route("/join/{code}", methods=["GET", "HEAD"])
async def invitation_page(request: Request, code: str) -> Response:
    return page(request, "play.html", preview=await _invitation_preview(request, code))


@router.api_route("/game/{game}", methods=["GET", "HEAD"])
async def game_page(request: Request, game: str) -> Response:
    return page(request, "analysis.html", preview=await _game_preview(request, game))


async def _invitation_preview(request: Request, code: str) -> Preview:
    """A wrong code counts as a guess here too. Its page looks like any other invitation's."""
    title, query = t("You are invited to Fourfold"), {"rules": "pop-out"}
    with suppress(RefusedError):
        if read_code(code):
            offer = await part_of(request, Lobby).invitation(code, address_of(request))
            query = {"rules": offer.rules, "start": offer.start or ""}
            title = (
                t("{name} invites you to {game}", name=offer.name, game=offer.title)
                if offer.name
                else t("A friend invites you to {game}", game=offer.title)
            )
    image = _absolute(request, f"pictures/board.png?{urlencode(query)}")
    return Preview(title, t("Open the link to play. No account is needed."), image)


async def _game_preview(request: Request, game_id: str) -> Preview | None:
    try:
        archived = await part_of(request, Archive).game(game_id)
        record = record_of(archived)
    except RefusedError:
        return None
    first, second = record.tags.get("First", t("Red")), record.tags.get("Second", t("Yellow"))
    image = _absolute(request, f"pictures/game.png?{urlencode({'id': archived.id})}")
    return Preview(
        t("{game}: {first} against {second}", game=archived.title, first=first, second=second),
        record.status(),
        image,
    )


@router.api_route("/pictures/board.png", methods=["GET", "HEAD"])
def board_picture(rules: str = "pop-out", start: str = "") -> Response:
    """A position, or else the game's own picture."""
    game = Game(rules, start=start or None)
    return _picture(game if start else Game(game.variant.name, game.variant.showcase))


@router.api_route("/pictures/game.png", methods=["GET", "HEAD"])
async def game_picture(request: Request, id: str) -> Response:  # noqa: A002
    archived = await part_of(request, Archive).game(id)
    return await asyncio.to_thread(lambda: _picture(record_of(archived).game))


def _picture(game: Game) -> Response:
    from fourfold.render.png import position_png  # slow to import

    headers = {"Cache-Control": "max-age=86400"}
    return Response(position_png(game, _PIXELS), media_type="image/png", headers=headers)


def _absolute(request: Request, path: str) -> str:
    return (part_of(request, Settings).public_url or str(request.base_url)) + path
