"""What makes the site an app: its manifest, its icons, its service worker and its offline page."""

from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from fourfold.diagram.shapes import COLOUR, Dots, Drawing
from fourfold.rules import Player
from fourfold.server.site.files import STATIC, scripts_version, version
from fourfold.server.site.missing import MissingPageError, variant_named
from fourfold.server.site.templating import page
from fourfold.server.web.language import VARY, readers_language
from fourfold.variants import variant_classes

router = APIRouter(include_in_schema=False)

_ICON_SIZES = (180, 192, 512)
_BLUE = "#2a4ab4"
_UNCACHED = {"Cache-Control": "no-cache"}


@router.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": f"icons/{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in _ICON_SIZES[1:]
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Fourfold",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": "#f5f3ee",
        "theme_color": _BLUE,
        "icons": icons,
    }
    return JSONResponse(app, media_type="application/manifest+json", headers=_UNCACHED)


@router.get("/icons/{size:int}.png")
def icon(size: int) -> Response:
    if size not in _ICON_SIZES:
        raise MissingPageError("there is no icon of that size")
    return Response(_icon(size), media_type="image/png", headers={"Cache-Control": "max-age=86400"})


@router.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, as it serves all below itself. A new version's bytes replace the old worker."""
    script = (STATIC / "service-worker.js").read_text(encoding="utf-8")
    text = script.replace("{VERSION}", version())
    return Response(text, media_type="text/javascript", headers=_UNCACHED)


@router.get("/version")
def current_version() -> Response:
    """A page that has been open since an upgrade, or a change of language, learns of it here."""
    return JSONResponse(scripts_version(readers_language()), headers=_UNCACHED | VARY)


@router.get("/offline")
def offline(request: Request) -> Response:
    variants = [variant_named(game.name) for game in variant_classes()]
    return page(request, "offline.html", variants=variants)


@cache
def _icon(size: int) -> bytes:
    """The logo's four discs, small enough to survive any shape that a launcher cuts out."""
    from fourfold.render.png import drawing_png  # slow to import

    near, far, radius = 260, 840, 240
    discs = Drawing(
        near + far,
        near + far,
        [
            Dots([(far, near), (near, far)], radius, COLOUR.discs[Player.FIRST][0]),
            Dots([(near, near), (far, far)], radius, COLOUR.discs[Player.SECOND][0]),
        ],
    )
    return drawing_png(discs, (size, size), _BLUE, margin=0.19)
