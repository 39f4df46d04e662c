"""The pages of profiles, the leaderboard, and what the site keeps."""

from fastapi import APIRouter, Request, Response

from fourfold.server.identity.identities import Identities
from fourfold.server.notices.choices import Choices
from fourfold.server.profiles.profiles import Profiles
from fourfold.server.ratings.ratings import Ratings
from fourfold.server.refusals import RefusedError, UnavailableError
from fourfold.server.site.missing import MissingPageError, variant_named
from fourfold.server.site.templating import page
from fourfold.server.tournaments.limits import KEEP_BEGUN
from fourfold.server.web.context import part_of
from fourfold.server.web.language import for_reader
from fourfold.variants import variant_classes

router = APIRouter(include_in_schema=False)


@router.get("/profile")
def own_profile(request: Request) -> Response:
    return page(request, "own_profile.html")


@router.get("/profile/{name}")
async def profile(request: Request, name: str) -> Response:
    try:
        found = await part_of(request, Identities).named(name)
    except UnavailableError:
        raise
    except RefusedError as refusal:
        raise MissingPageError(refusal.reason) from None
    return page(
        request,
        "profile.html",
        profile=await part_of(request, Profiles).public(found),
        titles={game.name: for_reader(game.title) for game in variant_classes()},
        chosen=variant_named("pop-out"),
    )


@router.get("/leaderboard")
async def leaderboard(request: Request, rules: str = "pop-out") -> Response:
    chosen = variant_named(rules)
    leaders = await part_of(request, Ratings).leaders(chosen.name)
    return page(request, "leaderboard.html", chosen=chosen, leaders=leaders)


@router.api_route("/unsubscribe/{token}", methods=["GET", "POST"])
async def unsubscribe(request: Request, token: str) -> Response:
    """A mail program posts here for its one-click unsubscribe, as RFC 8058 says."""
    if done := request.method == "POST":
        await part_of(request, Choices).unsubscribe(token)
    return page(request, "unsubscribe.html", done=done)


@router.get("/privacy")
def privacy(request: Request) -> Response:
    return page(request, "privacy.html", tournament_kept=KEEP_BEGUN)
