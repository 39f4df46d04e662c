"""The playing, people, analysis and rules pages. Asking for a page changes nothing."""

import re
from functools import lru_cache

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from fourfold import Game
from fourfold.diagram import Picture, as_svg
from fourfold.rules import Control, Example
from fourfold.server.site.missing import variant_named
from fourfold.server.site.templating import page
from fourfold.server.web.language import readers_language

router = APIRouter(include_in_schema=False)

# A board's address, from the site's root. Nothing else is offered as the way back to one.
_BOARD = re.compile(r"(room/[\w-]+|game/[\w-]+|analysis|puzzles[\w/-]*)?(\?.*)?")


@router.api_route("/", methods=["GET", "HEAD"])
@router.api_route("/room/{_}", methods=["GET", "HEAD"])
def play(request: Request) -> Response:
    return page(request, "play.html")


@router.api_route("/people", methods=["GET", "HEAD"])
def people(request: Request, rules: str = "pop-out") -> Response:
    return page(request, "people.html", chosen=variant_named(rules))


@router.api_route("/analysis", methods=["GET", "HEAD"])
def analysis(request: Request) -> Response:
    return page(request, "analysis.html")


@router.get("/rules")
def games(request: Request) -> Response:
    return page(request, "games.html")


@router.get("/rules/{rules}")
def rules_of(request: Request, rules: str, back: str = "") -> Response:
    variant = variant_named(rules)

    return page(
        request,
        "rules.html",
        variant=variant,
        passages=[
            (p, _pictures(variant.full_name, p.example, readers_language()))
            for p in variant.manual()
        ],
        known=variant.known if variant.full_name == variant.name else None,
        back=back if _BOARD.fullmatch(back) else "",
        has_pops=any(kind.control is Control.FOOT for kind in variant.kinds),
    )


@router.get("/pictures/{name}.svg")
def thumbnail(name: str) -> Response:
    variant = variant_named(name)
    picture = Game(variant.name, variant.showcase).svg(compact=True)
    return Response(picture, media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@lru_cache(maxsize=256)
def _pictures(name: str, example: Example | None, language: str) -> list[Markup]:
    if example is None:
        return []
    games = [Game(name, example.moves)]
    if example.move:
        games.append(Game(name, f"{example.moves} {example.move}"))
    return [Markup(as_svg(Picture.of(game, language))) for game in games]
