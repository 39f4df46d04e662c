"""The HTTP routes of the API."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from fourfold.game import Game
from fourfold.server import keys
from fourfold.server.messages import answers
from fourfold.server.messages.commands import Command, CreateRoom, JoinRoom, ListGames
from fourfold.server.messages.position import Position
from fourfold.server.position import describe_as_json
from fourfold.server.refusals import RefusedError
from fourfold.server.web.context import address_of, service_of

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": answers.Refusal, "description": "Refused; nothing has changed"},
    "5XX": {"model": answers.Refusal, "description": "Not confirmed; repeat it with the same id"},
}
_BEARER = HTTPBearer(auto_error=False, scheme_name="seat", description="A seat's secret")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]

router = APIRouter()


@router.post("/api/rooms/{room}/commands", response_model=answers.Snapshot)
async def send_command(request: Request, room: str, command: Command, bearer: Bearer) -> Response:
    """Answers once the command is committed. A repeated id succeeds and changes nothing."""
    if bearer is None:
        raise RefusedError(401, "no-secret", "Send your seat's secret: Authorization: Bearer ...")
    service = service_of(request)
    return _json(await service.command(await service.hub.hold(room), bearer.credentials, command))


@router.get("/api/rooms/{room}", response_model=answers.Snapshot, openapi_extra={"security": [{}]})
async def get_room(request: Request, room: str, bearer: Bearer) -> Response:
    """Without a seat's secret, the snapshot has no code and no chat."""
    service = service_of(request)
    held = await service.hub.current(room)
    place = held.room.own_seat(keys.hashed(bearer.credentials)) if bearer else None
    return _json(service.snapshot(held, place))


@router.get("/api/position", response_model=Position)
async def get_position(
    rules: str = "pop-out",
    moves: str = "",
    fill: Annotated[int | None, Query(description="A seed: finish the set-up at random")] = None,
    warn: Annotated[bool, Query(description="Flag the pops that lose on the spot")] = False,
) -> Response:
    """A position as the browser draws it. Nothing is stored."""
    game = Game(rules, moves)
    if fill is not None:
        game.fill_setup(fill)
    return _json(describe_as_json(game, warn=warn))


@router.post("/api/rooms")
async def create_room(request: Request, body: CreateRoom) -> answers.Seated:
    return await service_of(request).lobby.create(body, address_of(request))


@router.post("/api/join")
async def join_room(request: Request, body: JoinRoom) -> answers.Seated:
    return await service_of(request).lobby.join(body, address_of(request))


@router.get("/api/invitations/{code}")
async def get_invitation(request: Request, code: str) -> answers.Challenge:
    """What a code invites to. It takes no seat, and a wrong code counts as a guess."""
    return await service_of(request).lobby.invitation(code, address_of(request))


@router.get("/api/challenges")
async def list_challenges(request: Request) -> list[answers.Challenge]:
    """The open challenges that are daily, or whose host has a socket open."""
    return await service_of(request).lobby.challenges()


@router.post("/api/games")
async def list_games(request: Request, body: ListGames) -> list[answers.GameSummary]:
    """The games of these seats, those that wait for you first. Unknown ones are left out."""
    return await service_of(request).lobby.games(body.seats)


@router.get("/healthz")
async def get_health(request: Request) -> answers.Health:
    """200 when the database answers."""
    await service_of(request).store.revisions([""])
    return answers.Health()


@router.get("/metrics", include_in_schema=False)
async def get_metrics(request: Request) -> Response:
    report = generate_latest(service_of(request).metrics.registry)
    return Response(report, media_type=CONTENT_TYPE_LATEST)


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")
