"""Finished games, as the API gives them."""

from datetime import datetime

from pydantic import BaseModel, Field

from fourfold.rules import Player
from fourfold.server.identity.profile import ProfileKind
from fourfold.server.rooms.messages.commands import YourSeats
from fourfold.server.rooms.messages.position import PlainOutcome
from fourfold.server.rooms.room.clock import Control
from fourfold.server.rooms.room.model import Level
from fourfold.server.web.language import Words
from fourfold.server.web.messages import Key

CURSOR = "^[0-9]{1,18}$"


class ArchivedPlayer(BaseModel):
    name: str
    kind: ProfileKind = Field(description="Unless it is a guest, the name is a profile's")
    computer: Level | None


class ArchivedGame(BaseModel):
    id: str
    rules: str
    title: Words
    start: str | None = Field(description="The position that it began at, if not the usual")
    moves: list[str]
    round: int = Field(description="Counts its room's games from 1")
    first: ArchivedPlayer
    second: ArchivedPlayer
    clock: Control | None
    rated: bool
    outcome: PlainOutcome
    ended: datetime
    seat: Player | None = Field(description="The side of whoever's games are listed")
    room: str | None = Field(description="Only where you asked by your seats")


class ArchivedGames(BaseModel):
    games: list[ArchivedGame]


class PageOfGames(ArchivedGames):
    next: str | None = Field(description="Send it as `after` for the next page")


class ListFinished(YourSeats):
    after: Key | None = Field(default=None, pattern=CURSOR)
