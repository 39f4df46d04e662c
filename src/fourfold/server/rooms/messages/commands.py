"""What a seat can ask of its room, and the terms on which a room is opened."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from fourfold.game import Game
from fourfold.server import limits
from fourfold.server.rooms.room.clock import DailyControl, LiveControl
from fourfold.server.rooms.room.model import Level, OfferKind
from fourfold.server.web.messages import Asked, Count, Key
from fourfold.server.web.text import ChatText, Name


class GameChoice(Asked):
    rules: str = "pop-out"
    start: str | None = Field(default=None, description="A position or a board to begin at")
    moves: list[str] | str = Field(default="", description="A list, or as people write them")

    def game(self) -> Game:
        return Game(self.rules, self.moves, start=self.start or None)


class LiveChoice(Asked):
    minutes: int = Field(strict=True, ge=1, le=limits.CLOCK_MINUTES)
    increment: int = Field(
        default=0, strict=True, ge=0, le=limits.CLOCK_INCREMENT, description="Seconds a turn"
    )

    def control(self) -> LiveControl:
        return LiveControl(self.minutes, self.increment)


class DailyChoice(Asked):
    days: int = Field(strict=True, ge=1, le=limits.CLOCK_DAYS, description="Days for each turn")

    def control(self) -> DailyControl:
        return DailyControl(self.days)


class SeatKey(Asked):
    room: Key
    secret: Key


class HeldSeats(Asked):
    seats: list[SeatKey] = Field(max_length=limits.SEATS_LISTED)


class YourSeats(HeldSeats):
    profile: bool = Field(default=False, description="Also the seats of your profile")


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


class AbortCommand(_Command):
    """Call off, with no result, a game in which a side has not yet moved."""

    type: Literal["abort"]


class LevelCommand(_Command):
    """Change the computer's strength."""

    type: Literal["level"]
    level: Level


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


AnyCommand = Annotated[
    MoveCommand
    | FillCommand
    | UndoCommand
    | ResignCommand
    | ClaimCommand
    | AbortCommand
    | LevelCommand
    | CancelCommand
    | OfferCommand
    | AnswerCommand
    | ChatCommand
    | RenameCommand,
    Field(discriminator="type"),
]
COMMAND: TypeAdapter[AnyCommand] = TypeAdapter(AnyCommand)
