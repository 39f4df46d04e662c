"""The routes of profiles and ratings."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from fourfold.notation import read_rules
from fourfold.server import keys, limits
from fourfold.server.archive.archive import Archive
from fourfold.server.archive.messages import CURSOR, PageOfGames
from fourfold.server.identity.caller import (
    caller_of,
    caller_or_guest,
    keep_token,
    known_caller,
    named_caller,
    token_of,
)
from fourfold.server.identity.identities import Identities
from fourfold.server.lobby.lobby import Lobby
from fourfold.server.profiles import messages as view
from fourfold.server.profiles.profiles import Profiles
from fourfold.server.profiles.sign_ins import SignIns
from fourfold.server.ratings.messages import Leader, RatingChange
from fourfold.server.ratings.ratings import Ratings
from fourfold.server.rooms.messages.commands import HeldSeats
from fourfold.server.web.context import PROFILE_HEADER, address_of, part_of

_EXPORT_PRICE = 10  # in new rooms

router = APIRouter(tags=["profiles"])


@router.post("/api/profiles")
async def sign_up(request: Request, response: Response, body: view.SignUp) -> view.SignedIn:
    """Takes a name. A guest keeps their games."""
    caller, address = await caller_of(request), address_of(request)
    token = await part_of(request, SignIns).sign_up(
        body.name, body.password, bot=body.bot, caller=caller, address=address
    )
    return signed_in(request, response, token)


@router.post("/api/sign-in")
async def sign_in(request: Request, response: Response, body: view.Credentials) -> view.SignedIn:
    """The games that this device played as a guest join the profile."""
    token = token_of(request)  # an old one is no reason to refuse here
    caller = await part_of(request, Identities).find(token) if token else None
    token = await part_of(request, SignIns).sign_in(
        body.name, body.password, caller, address_of(request)
    )
    return signed_in(request, response, token)


@router.post("/api/sign-out")
async def sign_out(request: Request, response: Response) -> view.OwnProfile:
    """Ends every sign-in of the profile, on all devices."""
    if profile := await caller_of(request, banned_too=True):
        await part_of(request, SignIns).sign_out(profile)
    keep_token(request, response, "")
    return view.OwnProfile(kind=None)


@router.post("/api/password")
async def change_password(
    request: Request, response: Response, body: view.ChangePassword
) -> view.SignedIn:
    """Ends every sign-in, and answers a new token."""
    token = await part_of(request, SignIns).change_password(
        await named_caller(request), body.password, body.new_password, address_of(request)
    )
    return signed_in(request, response, token)


@router.get("/api/me")
async def get_own_profile(request: Request, response: Response) -> view.OwnProfile:
    """Who the token is. It also renews the cookie."""
    profile = await caller_of(request, banned_too=True)
    if profile and PROFILE_HEADER not in request.headers:
        keep_token(request, response, token_of(request))
    return part_of(request, Profiles).own(profile)


@router.post("/api/seats")
async def adopt_seats(request: Request, response: Response, body: HeldSeats) -> view.OwnProfile:
    """Joins seats that you hold to your profile, with their finished games."""
    part_of(request, Lobby).creations.spend(address_of(request))
    profile = await caller_or_guest(request, response, keys.new_request_id())
    await part_of(request, Profiles).adopt(profile, body.seats)
    return part_of(request, Profiles).own(profile)


@router.post("/api/holiday")
async def take_holiday(request: Request, body: view.TakeHoliday) -> view.OwnProfile:
    """Stops your daily clocks for so many days."""
    profiles = part_of(request, Profiles)
    return profiles.own(await profiles.take_holiday(await named_caller(request), body.days))


@router.get("/api/export")
async def export_profile(request: Request, response: Response) -> dict[str, Any]:
    """All that the site keeps of your profile."""
    part_of(request, Lobby).creations.spend(address_of(request), _EXPORT_PRICE)
    response.headers["Content-Disposition"] = 'attachment; filename="fourfold-profile.json"'
    return await part_of(request, Profiles).export(await known_caller(request, banned_too=True))


@router.post("/api/erase")
async def erase_profile(
    request: Request, response: Response, body: view.EraseProfile
) -> view.OwnProfile:
    """Deletes your profile and gives up its games in progress. Opponents keep theirs, unnamed."""
    profile = await known_caller(request, banned_too=True)
    await part_of(request, SignIns).confirm(profile, body.password, address_of(request))
    await part_of(request, Profiles).erase(profile.id)
    keep_token(request, response, "")
    return view.OwnProfile(kind=None)


@router.get("/api/profiles/{name}")
async def get_profile(request: Request, name: str) -> view.PublicProfile:
    return await part_of(request, Profiles).public(await part_of(request, Identities).named(name))


@router.get("/api/profiles/{name}/games")
async def list_profile_games(
    request: Request,
    name: str,
    after: Annotated[str | None, Query(pattern=CURSOR, description="The last `next`")] = None,
    rated: Annotated[bool, Query(description="Only rated games, even for its owner")] = False,
) -> PageOfGames:
    """The profile's rated games, newest first. Its owner gets all their games."""
    profile = await part_of(request, Identities).named(name)
    caller = None if rated else await caller_of(request, banned_too=True)
    if caller and caller.id == profile.id:
        return await part_of(request, Archive).page([], profile.id, after)
    return await part_of(request, Archive).rated_page(profile.id, after)


@router.get("/api/profiles/{name}/ratings/{rules}")
async def list_rating_changes(request: Request, name: str, rules: str) -> list[RatingChange]:
    """The latest changes of one rating, oldest first."""
    profile, game = await part_of(request, Identities).named(name), read_rules(rules).name
    return await part_of(request, Ratings).changes(profile.id, game, limits.RATINGS_GRAPHED)


@router.get("/api/leaderboard/{rules}")
async def get_leaderboard(request: Request, rules: str) -> list[Leader]:
    """The best ratings of a game that are no longer provisional."""
    return await part_of(request, Ratings).leaders(read_rules(rules).name)


@router.get("/api/bots")
async def list_bots(request: Request) -> list[str]:
    """The bots that have asked for their challenges lately."""
    return await part_of(request, Profiles).bots()


def signed_in(request: Request, response: Response, token: str) -> view.SignedIn:
    keep_token(request, response, token)
    return view.SignedIn(token=token)
