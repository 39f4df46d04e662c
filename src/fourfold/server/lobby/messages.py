"""How people ask for seats, and what they are offered."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from fourfold.rules import Player
from fourfold.server import limits
from fourfold.server.identity.profile import ProfileKind
from fourfold.server.rooms.messages.commands import DailyChoice, GameChoice, LiveChoice, SeatKey
from fourfold.server.rooms.messages.position import Outcome
from fourfold.server.rooms.messages.snapshot import Occupant
from fourfold.server.rooms.room.clock import Control
from fourfold.server.rooms.room.model import OfferKind, Opponent, Status
from fourfold.server.web.language import Words
from fourfold.server.web.messages import Asked, Key, RequestId
from fourfold.server.web.text import Name


class CreateRoom(GameChoice):
    """Only a game against the computer can begin after `moves`."""

    id: RequestId | None = None
    opponent: Opponent = "friend"
    side: Literal["first", "second", "random"] = "first"
    name: Name = ""
    clock: LiveChoice | DailyChoice | None = None
    rated: bool = Field(default=False, description="For two named profiles; a lot gives the sides")
    challenge: Key | None = Field(default=None, description="The name of the one profile to ask")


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


class Seated(BaseModel):
    room: str
    secret: str
    code: str | None = None


class Challenge(BaseModel):
    """A free seat. Its `id` is an open challenge's, or a friend's code."""

    id: str
    rules: str
    title: Words
    name: str
    start: str | None
    clock: Control | None
    side: Player = Field(description="The side of whoever takes it, unless it is rated")
    kind: ProfileKind = Field(description="The host's")
    rated: bool
    for_you: bool = Field(description="It was sent to your profile, and nobody else sees it")
    room: str | None = Field(description="Only where it is your own profile's")


class GameSummary(BaseModel):
    room: str
    rules: str
    title: Words
    status: Status
    seat: Player
    turn: Player | None
    outcome: Outcome | None
    opponent: Occupant | None
    plies: int
    waits_for_you: bool = Field(description="A person waits for your move, or for your answer")
    rated: bool
    daily: bool
    seconds_left: float | None = Field(description="On the clock of the side to move")
    offer: OfferKind | None = Field(description="What your opponent asks of you")
    unread: bool = Field(description="Chat has come since you last had the game open")
    challenge: str | None = Field(description="Its id, where you are challenged and not yet seated")
