"""Analysis, reviews, hints and threats. Each event of a stream is whole, and replaces the last."""

from typing import Literal

from pydantic import BaseModel, Field

from fourfold.review.judgement import Kind
from fourfold.rules import Player
from fourfold.server.analysis.record_messages import RecordFile
from fourfold.server.web.language import Words


class Value(BaseModel):
    proven: bool
    winner: Player | None = Field(description="Of a proven value; null for a proven draw")
    plies: int | None = Field(description="To the end of a proven win, by both sides")
    exact: bool = Field(description="If false, the win is proven but `plies` is an upper bound")
    estimate: float | None = Field(description="If unproven: from -1 to 1, toward 1 for first")
    chances: list[float] | None = Field(
        description="Each player's chance to win, the first's first, where a net made the estimate"
    )
    depth: int
    line: list[str]
    words: Words


class Waiting(BaseModel):
    type: Literal["waiting"] = "waiting"
    reason: Literal["queued"]
    place: int | None = Field(default=None, description="In the queue of reviews, from 1")


class Failed(BaseModel):
    type: Literal["failed"] = "failed"
    error: str
    reason: Words


class Analysis(BaseModel):
    type: Literal["analysis"] = "analysis"
    done: bool
    shallow: bool = Field(description="The game is still being compiled, so this is a first look")
    moves: list[Value] = Field(description="The best first; each move opens its own line")
    position: Value


class Reviewing(BaseModel):
    type: Literal["reviewing"] = "reviewing"
    fraction: float


class Judgement(BaseModel):
    ply: int = Field(description="The move's place in the game, from 1")
    player: Player
    move: str
    played: Words = Field(description='The move in a sentence: "column 4", "p4"')
    kind: Kind
    certain: bool = Field(description="Proven by search; if false, the engine's opinion")
    title: Words
    comment: Words
    cells: list[str] = Field(description="Those that tell why, such as the threats")
    better: str
    line: list[str]


class Review(BaseModel):
    type: Literal["review"] = "review"
    result: Words
    summary: Words
    losing_ply: int | None
    turning_ply: int | None = Field(description="That ply, or the one that made the win easy")
    judgements: list[Judgement]
    values: list[Value] = Field(description="By the number of plies played")
    record: RecordFile = Field(description="The game, with the review as comments")


class Hint(BaseModel):
    type: Literal["hint"] = "hint"
    cells: list[str] = Field(description="Where to look")
    nudge: Words
    move: str
    answer: Words


class Threat(BaseModel):
    cell: str
    player: Player
    parity: Literal["odd", "even"] | None = Field(description="Of its row, where discs fall")
