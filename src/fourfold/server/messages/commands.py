"""What a client asks for."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from fourfold.server import limits
from fourfold.server.messages.text import ChatText, Name

Level = Literal["easy", "medium", "hard", "best"]
Opponent = Literal["friend", "anyone", Level]
OfferKind = Literal["draw", "takeback", "rematch"]
Count = Annotated[int, Field(strict=True, ge=0)]
Key = Annotated[str, Field(max_length=limits.KEY_LENGTH)]
Moves = list[str] | str  # as a snapshot lists them, or as people write them
RequestId = Annotated[
    str,
    Field(
        min_length=16,
        max_length=limits.KEY_LENGTH,
        description="Long, random and private: a repeat with it gets the same seat back",
    ),
]


class Asked(BaseModel):
    """A misspelt field is refused, where it would otherwise leave a default in its place."""

    model_config = ConfigDict(extra="forbid")


class LiveControl(Asked):
    minutes: int = Field(strict=True, ge=1, le=limits.CLOCK_MINUTES)
    increment: int = Field(
        default=0, strict=True, ge=0, le=limits.CLOCK_INCREMENT, description="Seconds a turn"
    )


class DailyControl(Asked):
    days: int = Field(strict=True, ge=1, le=limits.CLOCK_DAYS, description="Days for each turn")


class CreateRoom(Asked):
    id: RequestId | None = None
    rules: str = "pop-out"
    opponent: Opponent = "friend"
    side: Literal["first", "second", "random"] = "first"
    name: Name = ""
    clock: LiveControl | DailyControl | None = None
    moves: Moves = Field(default="", description="Where to start; against the computer only")


class SeatKey(Asked):
    room: Key
    secret: Key


class JoinRoom(Asked):
    """By a friend's code, or by the id of an open challenge."""

    id: RequestId | None = None
    code: Key | None = None
    challenge: Key | None = None
    name: Name = ""
    seats: list[SeatKey] = Field(
        default=[],
        max_length=limits.SEATS_LISTED,
        description="The seats that you hold. If one is in this room, you get it back.",
    )

    @model_validator(mode="after")
    def _one_invitation(self) -> Self:
        if (self.code is None) == (self.challenge is None):
            raise ValueError("give either a code or a challenge")
        return self


class _Command(Asked):
    id: Key = Field(min_length=1, description="A repeated id changes nothing")
    round: Count | None = Field(
        default=None, description="If given, the command is refused in any other round"
    )


class MoveCommand(_Command):
    type: Literal["move"]
    version: Count
    move: Key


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
    offer: Count


class ChatCommand(_Command):
    type: Literal["chat"]
    text: ChatText


class RenameCommand(_Command):
    type: Literal["rename"]
    name: Name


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
COMMAND: TypeAdapter[Command] = TypeAdapter(Command)


class Hello(Asked):
    """A socket's first message."""

    secret: Key | None = None


class ListGames(Asked):
    seats: list[SeatKey] = Field(max_length=limits.SEATS_LISTED)
