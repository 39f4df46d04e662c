"""A room as one person sees it."""

from pydantic import BaseModel, Field

from fourfold.rules import Player
from fourfold.server.identity.profile import ProfileKind
from fourfold.server.rooms.messages.position import Outcome, Position
from fourfold.server.rooms.room.actions import Action
from fourfold.server.rooms.room.clock import Control
from fourfold.server.rooms.room.deadlines import DeadlineKind
from fourfold.server.rooms.room.model import Closure, EndedOffer, Level, Offer, Opponent, Status
from fourfold.server.web.messages import RefusalMessageWith, RefusalWith, SnapshotMessageWith
from fourfold.server.web.shared_json import Spliced


class Occupant(BaseModel):
    name: str
    kind: ProfileKind = Field(description="Unless it is a guest, the name is a profile's")
    computer: Level | None
    present: bool
    on_holiday: bool = Field(description="Their daily clock stands still")
    score: float = Field(description="Points in this room: 1 a win, half a draw")


class ChatLine(BaseModel):
    number: int
    mine: bool
    text: str


class Deadline(BaseModel):
    """The nearest wait that is running out, in seconds left when the snapshot was made."""

    kind: DeadlineKind
    player: Player | None = Field(description="Who has to act; null for an invitation")
    seconds: float
    floor: float = Field(description="It counts down no further until it is that player's turn")


class Clock(BaseModel):
    """Seconds left when the snapshot was made."""

    control: Control
    first: float
    second: float
    running: Player | None


class Snapshot(Spliced):
    spliced = ("position",)

    room: str
    version: int
    revision: int
    round: int = Field(description="Counts this room's games from 1")
    status: Status
    closed: Closure | None = Field(description='Why the status is "cancelled"')
    game: str | None = Field(description="Its id in the archive, once it is over")
    rules: str
    moves: list[str]
    turn: Player | None
    outcome: Outcome | None
    position: Position = Field(description="It knows nothing of resignations and clocks")
    seat: Player | None = Field(description="Your side in this game; null for a spectator")
    opponent: Opponent
    first: Occupant | None
    second: Occupant | None
    code: str | None
    challenge: str | None = Field(description="The id of your own open challenge")
    chat: list[ChatLine]
    offer: Offer | None
    last_offer: EndedOffer | None = Field(description="The latest offer that has ended")
    can: list[Action] = Field(description="The commands and offers that your seat may send now")
    clock: Clock | None
    deadline: Deadline | None
    away_allowance: float | None = Field(description="Seconds of absence that allow a claim")
    tournament: str | None = Field(description="The id of the tournament that the game is part of")
    paused: bool = Field(description="Its tournament is paused: no moves, and the clocks stand")
    chat_open: bool
    rated: bool
    challenged: str | None = Field(description="The name of the profile whose answer is awaited")
    warming: bool = Field(description="Hard and best search less deeply while the game compiles")


class Refusal(RefusalWith[Snapshot]):
    """The body of every 4xx and 5xx answer."""


class RefusalMessage(RefusalMessageWith[Snapshot]):
    """A refusal on a room's socket."""


class SnapshotMessage(SnapshotMessageWith[Snapshot]):
    """A snapshot on a room's socket."""
