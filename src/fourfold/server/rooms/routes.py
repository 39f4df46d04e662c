"""The HTTP routes of rooms and positions."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request

from fourfold.game import Game
from fourfold.notation import read_moves
from fourfold.rules.errors import MoveError
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.access import BY_PROFILE, secret_hash_for
from fourfold.server.rooms.messages.commands import AnyCommand
from fourfold.server.rooms.messages.position import Position
from fourfold.server.rooms.messages.snapshot import Refusal, Snapshot
from fourfold.server.rooms.position import describe
from fourfold.server.rooms.rooms import Rooms
from fourfold.server.web.context import Bearer, part_of

REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Refusal, "description": "Refused; nothing has changed"},
    "5XX": {"model": Refusal, "description": "Not confirmed; repeat it with the same id"},
}

router = APIRouter()


@router.post("/api/rooms/{room}/commands")
async def send_command(request: Request, room: str, asked: AnyCommand, bearer: Bearer) -> Snapshot:
    """Answers once the command is committed. A repeated id succeeds and changes nothing."""
    if bearer is None:
        raise RefusedError("no-secret", "Send your seat's secret: Authorization: Bearer ...")
    rooms = part_of(request, Rooms)
    secret = bearer.credentials
    cached = await (rooms.cache.current if secret == BY_PROFILE else rooms.cache.hold)(room)
    secret_hash = await secret_hash_for(request, cached.room, secret)
    return rooms.snapshot(cached, await rooms.command(cached, secret_hash, asked))


@router.get("/api/rooms/{room}", openapi_extra={"security": [{}]})
async def get_room(request: Request, room: str, bearer: Bearer) -> Snapshot:
    """Without a seat's secret, the snapshot has no code and no chat."""
    rooms = part_of(request, Rooms)
    cached = await rooms.cache.current(room)
    if bearer is None:
        return rooms.snapshot(cached, None)
    secret_hash = await secret_hash_for(request, cached.room, bearer.credentials)
    return rooms.snapshot(cached, cached.room.own_seat(secret_hash))


@router.get("/api/position")
async def get_position(
    rules: str = "pop-out",
    start: Annotated[str, Query(description="A position or a board to begin at")] = "",
    moves: str = "",
    fill: Annotated[int | None, Query(description="A seed: finish the set-up at random")] = None,
    warn: Annotated[bool, Query(description="Flag the pops that lose on the spot")] = False,
    lenient: Annotated[bool, Query(description="Stop before a move that is refused")] = False,
) -> Position:
    """A position as the browser draws it. Nothing is stored."""
    game = Game(rules, "" if lenient else moves, start=start or None)
    if lenient:
        with suppress(MoveError):
            for written in read_moves(game.variant, moves):
                game.play(written.text)
    if fill is not None:
        game.fill_setup(fill)
    return describe(game, warn=warn)
