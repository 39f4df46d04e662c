"""A position as the browser draws it. Cells go by name ("d1"), and columns count from 0."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from fourfold.rules import Control, Player
from fourfold.server.web.language import Words
from fourfold.server.web.shared_json import Shared


class Geometry(Shared):
    width: int
    height: int
    layers: int
    line: int
    gravity: bool
    cells: list[list[list[str]]] = Field(description="Names by layer, row from the bottom, column")
    lines: list[list[str]] = Field(description="Every line, on a board of several layers only")
    controls: list[Control] = Field(description="All that the game ever uses")


class PlaceEffect(BaseModel):
    type: Literal["place"] = "place"
    cell: str
    owner: Player
    kind: str | None


class ShiftEffect(BaseModel):
    type: Literal["shift"] = "shift"
    cell: str
    to: str


class RemoveEffect(BaseModel):
    type: Literal["remove"] = "remove"
    cell: str


Effect = Annotated[PlaceEffect | ShiftEffect | RemoveEffect, Field(discriminator="type")]


class LegalMove(Shared):
    move: str
    label: Words
    kind: str
    control: Control
    column: int | None
    cell: str | None
    effects: list[Effect]
    loses: bool = Field(description="A pop that loses on the spot; told against the computer only")


class PlayedMove(Shared):
    move: str
    player: Player
    told: str = Field(description='English words that follow "Red"')
    sentence: Words = Field(description='The same, whole: "Red dropped in column 4."')
    notice: Words = Field(description="A sentence on what happened by itself, such as a lost turn")
    effects: list[Effect]


class PlainOutcome(BaseModel):
    winner: Player | None
    reason: str
    explanation: str = Field(description='English words that follow "Red wins" or "Draw"')


class Outcome(PlainOutcome):
    cause: Words = Field(default="", description='The same as a sentence: "Yellow resigned."')


class Mark(BaseModel):
    cell: str
    kind: Literal["barred", "playable"]


class Counter(BaseModel):
    player: Player
    label: Words
    value: int
    goal: int


class TrayDisc(BaseModel):
    player: Player
    kind: str
    title: Words
    icon: str
    hint: Words
    used: bool


class Position(Shared):
    spliced = ("geometry", "legal", "recent")

    rules: str
    title: Words
    start: str | None = Field(description="The position that the game began at, if not the usual")
    position: str = Field(description="This position, as text")
    moves: list[str]
    turn_began: int = Field(description="The plies before the turn that holds the last one")
    movers: str = Field(description='Who played each move: "1" for first, "2" for second')
    turn: Player | None
    outcome: Outcome | None
    prompt: Words
    setup: bool = Field(description="The moves now only lay out the board, and may be filled in")
    has_draws: bool
    geometry: Geometry
    discs: dict[str, Player]
    kinds: dict[str, str] = Field(description="The tray kind of each disc that has one")
    legal: list[LegalMove]
    recent: list[PlayedMove] = Field(description="The last few plies, oldest first")
    last_cell: str | None = Field(description="Where the last ply's disc rests")
    last_column: int | None
    lines: list[list[str]] = Field(description="The lines that decided the game")
    marks: list[Mark]
    counters: list[Counter]
    tray: list[TrayDisc]
