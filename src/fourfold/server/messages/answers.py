"""What the server says."""

from typing import Literal

from pydantic import BaseModel, Field

from fourfold.rules import Player
from fourfold.server.messages.commands import DailyControl, Level, LiveControl, OfferKind, Opponent
from fourfold.server.messages.position import Outcome, Position

Status = Literal["waiting", "playing", "over", "cancelled"]
Action = Literal["undo", "resign", "claim", "cancel", "fill"] | OfferKind


class Seated(BaseModel):
    room: str
    secret: str
    code: str | None = None


class Occupant(BaseModel):
    name: str
    computer: Level | None
    present: bool
    score: float = Field(description="Points in this room: 1 a win, half a draw")


class ChatLine(BaseModel):
    number: int
    mine: bool
    text: str


class Offer(BaseModel):
    id: int
    kind: OfferKind
    by: Player


class Clock(BaseModel):
    """Seconds left when the snapshot was made."""

    control: LiveControl | DailyControl
    first: float
    second: float
    running: Player | None


class Snapshot(BaseModel):
    room: str
    version: int
    revision: int
    round: int = Field(description="Counts this room's games from 1")
    status: Status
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
    can: list[Action] = Field(description="The commands and offers that your seat may send now")
    clock: Clock | None
    warming: bool = Field(description="The computer is still being compiled for this game")


class Refusal(BaseModel):
    """The body of every 4xx and 5xx answer."""

    error: str = Field(description='A fixed name, such as "stale" or "illegal-move"')
    reason: str = Field(description="A sentence to show")
    snapshot: Snapshot | None = None


class SnapshotMessage(BaseModel):
    type: Literal["snapshot"] = "snapshot"
    snapshot: Snapshot
    ack: str | None = Field(default=None, description="The id of the command that this answers")


class HeartbeatMessage(BaseModel):
    type: Literal["heartbeat"] = "heartbeat"
    revision: int


class RefusalMessage(Refusal):
    type: Literal["refusal"] = "refusal"
    id: str | None
    status: int


class Challenge(BaseModel):
    """A free seat. Its `id` is an open challenge's, or a friend's code."""

    id: str
    rules: str
    title: str
    name: str
    clock: LiveControl | DailyControl | None
    side: Player = Field(description="The side of whoever takes it")


class GameSummary(BaseModel):
    room: str
    rules: str
    title: str
    status: Status
    seat: Player
    turn: Player | None
    outcome: Outcome | None
    opponent: Occupant | None
    plies: int


class Health(BaseModel):
    status: Literal["ok"] = "ok"
