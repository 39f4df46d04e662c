"""What the pages ask for beside rooms: QR codes and game records."""

from pydantic import BaseModel, Field

from fourfold.server.messages.position import Outcome


class QrRequest(BaseModel):
    text: str


class QrCode(BaseModel):
    size: int
    path: str = Field(description="An SVG path to stroke one unit wide")


class GameRecord(BaseModel):
    rules: str
    moves: list[str]
    first: str = ""
    second: str = ""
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
