"""Games as the analysis page sends and opens them."""

from pydantic import BaseModel, Field

from fourfold.server.rooms.messages.position import Outcome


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
    title: str


class OpenedRecords(BaseModel):
    games: list[OpenedRecord]
    problems: list[str]


class RecordFile(BaseModel):
    name: str
    text: str
