"""The routes that give out seats, and list those that are held."""

from functools import partial

from fastapi import APIRouter, Request, Response

from fourfold.server.identity.caller import caller_of, caller_or_guest, known_caller
from fourfold.server.lobby.lobby import Lobby
from fourfold.server.lobby.messages import Challenge, CreateRoom, GameSummary, JoinRoom, Seated
from fourfold.server.rooms.messages.commands import YourSeats
from fourfold.server.web.context import address_of, part_of

router = APIRouter()


@router.post("/api/rooms")
async def create_room(request: Request, response: Response, body: CreateRoom) -> Seated:
    identify = partial(caller_or_guest, request, response)
    return await part_of(request, Lobby).create(body, address_of(request), identify)


@router.post("/api/join")
async def join_room(request: Request, response: Response, body: JoinRoom) -> Seated:
    identify = partial(caller_or_guest, request, response)
    return await part_of(request, Lobby).join(body, address_of(request), identify)


@router.get("/api/invitations/{code}")
async def get_invitation(request: Request, code: str) -> Challenge:
    """What a code invites to. It takes no seat, and a wrong code counts as a guess."""
    return await part_of(request, Lobby).invitation(code, address_of(request))


@router.get("/api/challenges")
async def list_challenges(request: Request) -> list[Challenge]:
    """Those sent to your profile, and the open ones that are daily or whose host is there."""
    return await part_of(request, Lobby).challenges(await caller_of(request, banned_too=True))


@router.post("/api/challenges/{challenge}/decline")
async def decline_challenge(request: Request, challenge: str) -> list[Challenge]:
    """Turns down a challenge that was sent to your profile, and lists those that are left."""
    lobby, profile = part_of(request, Lobby), await known_caller(request)
    await lobby.decline(challenge, profile)
    return await lobby.challenges(profile)


@router.get("/api/games")
async def list_own_games(request: Request) -> list[GameSummary]:
    """The games of your profile that are not over."""
    return await part_of(request, Lobby).games([], await caller_of(request, banned_too=True))


@router.post("/api/games")
async def list_games(request: Request, body: YourSeats) -> list[GameSummary]:
    """The games of these seats, those that wait for you first. Unknown ones are left out."""
    caller = await caller_of(request, banned_too=True) if body.profile else None
    return await part_of(request, Lobby).games(body.seats, caller)
