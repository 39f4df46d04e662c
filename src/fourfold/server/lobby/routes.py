"""The routes that give out seats, and list those that are held."""

from fastapi import APIRouter, Request

from fourfold.server.lobby.lobby import Lobby
from fourfold.server.lobby.messages import Challenge, CreateRoom, GameSummary, JoinRoom, Seated
from fourfold.server.rooms.messages.commands import HeldSeats
from fourfold.server.web.context import address_of, part_of

router = APIRouter()


@router.post("/api/rooms")
async def create_room(request: Request, body: CreateRoom) -> Seated:
    return await part_of(request, Lobby).create(body, address_of(request))


@router.post("/api/join")
async def join_room(request: Request, body: JoinRoom) -> Seated:
    return await part_of(request, Lobby).join(body, address_of(request))


@router.get("/api/invitations/{code}")
async def get_invitation(request: Request, code: str) -> Challenge:
    """What a code invites to. It takes no seat, and a wrong code counts as a guess."""
    return await part_of(request, Lobby).invitation(code, address_of(request))


@router.get("/api/challenges")
async def list_challenges(request: Request) -> list[Challenge]:
    """The open challenges that are daily, or whose host has a socket open."""
    return await part_of(request, Lobby).challenges()


@router.post("/api/games")
async def list_games(request: Request, body: HeldSeats) -> list[GameSummary]:
    """The games of these seats, those that wait for you first. Unknown ones are left out."""
    return await part_of(request, Lobby).games(body.seats)
