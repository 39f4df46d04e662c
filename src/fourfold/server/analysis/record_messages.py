"""Games as the analysis page sends and opens them."""

from pydantic import BaseModel, Field

from fourfold.records.pasted import Kind
from fourfold.rules import Player
from fourfold.server.rooms.messages.position import Outcome
from fourfold.server.web.language import Words
from fourfold.server.web.messages import Asked


class GameRecord(BaseModel):
    rules: str
    start: str | None = None
    moves: list[str]
    first: str = ""
    second: str = ""
    tags: dict[str, str] | None = Field(default=None, description="Others, such as Date and Event")
    outcome: Outcome | None = None
    comments: dict[int, str] = Field(default={}, description="By the number of plies played")


class OpenedRecord(GameRecord):
    title: Words


class OpenedRecords(BaseModel):
    games: list[OpenedRecord]
    problems: list[Words]


class RecordFile(BaseModel):
    name: str
    text: str


class Reading(BaseModel):
    """Something else that the text may mean."""

    reading: str = Field(description="Send it back to have the text read so")
    message: Words


class Understood(BaseModel):
    kind: Kind | None = Field(default=None, description="Null if nothing could be read")
    games: list[OpenedRecord] = []
    picture: str = Field(default="", description="The first game's last position, as SVG")
    status: Words = ""
    problems: list[Words]
    readings: list[Reading]
    needs_turn: bool = Field(default=False, description="It is a board, if you say who moves")


class Fact(BaseModel):
    """Something that a game remembers, such as a banned column."""

    name: str
    label: Words
    values: dict[str, Words] = Field(description="Each with its label")
    value: str


class EditedBoard(Asked):
    rules: str
    discs: dict[str, Player]
    turn: Player
    facts: dict[str, str] = Field(default={})


class Composed(BaseModel):
    """A position, or else a problem."""

    position: str | None = None
    status: Words = ""
    over: bool = False
    problem: Words | None = None
    cell: str | None = Field(default=None, description="Where the problem lies")
