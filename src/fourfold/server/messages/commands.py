"""What a client asks for."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fourfold.rules import Player

Level = Literal["easy", "medium", "hard", "best"]
OfferKind = Literal["draw", "takeback", "rematch"]


class LiveControl(BaseModel):
    minutes: int
    increment: int = Field(default=0, description="Seconds added after each turn")


class DailyControl(BaseModel):
    days: int = Field(description="Days for each turn")


class CreateRoom(BaseModel):
    id: str | None = None
    rules: str = "pop-out"
    opponent: Literal["friend", "anyone"] | Level = "friend"
    side: Player | Literal["random"] = Player.FIRST
    name: str = ""
    clock: LiveControl | DailyControl | None = None
    moves: str = Field(default="", description="Where to start; against the computer only")


class JoinRoom(BaseModel):
    """By a friend's code, or by the id of an open challenge."""

    id: str | None = None
    code: str | None = None
    challenge: str | None = None
    name: str = ""


class _Command(BaseModel):
    id: str


class MoveCommand(_Command):
    type: Literal["move"]
    version: int
    move: str


class FillCommand(_Command):
    """Leave the rest of your set-up to chance, and the computer's with it."""

    type: Literal["fill"]


class UndoCommand(_Command):
    """Against the computer: go back to the start of your last turn."""

    type: Literal["undo"]


class ResignCommand(_Command):
    type: Literal["resign"]


class ClaimCommand(_Command):
    """End a live game that the opponent has left."""

    type: Literal["claim"]


class CancelCommand(_Command):
    """Close a room whose other seat is still free."""

    type: Literal["cancel"]


class OfferCommand(_Command):
    """Two like offers agree. The computer accepts a rematch at once."""

    type: Literal["offer"]
    kind: OfferKind


class AnswerCommand(_Command):
    type: Literal["accept", "decline", "withdraw"]
    offer: int


class ChatCommand(_Command):
    type: Literal["chat"]
    text: str


class RenameCommand(_Command):
    type: Literal["rename"]
    name: str


Command = Annotated[
    MoveCommand
    | FillCommand
    | UndoCommand
    | ResignCommand
    | ClaimCommand
    | CancelCommand
    | OfferCommand
    | AnswerCommand
    | ChatCommand
    | RenameCommand,
    Field(discriminator="type"),
]


class Hello(BaseModel):
    """A socket's first message."""

    secret: str | None = None


class SeatKey(BaseModel):
    room: str
    secret: str


class ListGames(BaseModel):
    seats: list[SeatKey]
