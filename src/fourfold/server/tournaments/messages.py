"""What people ask of tournaments, and what they are shown."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from fourfold.rules import Player
from fourfold.server.rooms.messages.commands import DailyChoice, LiveChoice
from fourfold.server.rooms.room.clock import Control
from fourfold.server.rooms.room.model import Level
from fourfold.server.tournaments import limits
from fourfold.server.tournaments.model import Basis, Result, Stage, System
from fourfold.server.web.language import Words
from fourfold.server.web.messages import Asked, Count, Key, RequestId
from fourfold.server.web.shared_json import Spliced
from fourfold.server.web.text import Name, one_line

Rounds = Annotated[int, Field(strict=True, ge=1, le=limits.SWISS_ROUNDS)]
Title = Annotated[str, Field(max_length=limits.TITLE_LENGTH), AfterValidator(one_line)]


class CreateTournament(Asked):
    id: RequestId | None = None
    name: Title = ""
    rules: str = "pop-out"
    format: System = "swiss"
    rounds: Rounds | None = Field(default=None, description="Of a Swiss; by default, to suit")
    games: Annotated[int, Field(strict=True, ge=1, le=2)] | None = Field(
        default=None,
        description="In a pairing; by default 2 where the first player is proven to win",
    )
    clock: LiveChoice | DailyChoice | None = None
    wait: int = Field(
        default=120,
        strict=True,
        ge=limits.SHORTEST_WAIT,
        le=limits.LONGEST_WAIT,
        description="Seconds for a first move, after which a live game is forfeited",
    )
    computer: Level | None = Field(default=None, description="It fills an odd seat")
    automatic: bool = Field(default=False, description="Rounds follow the first by themselves")
    chat: bool = True
    listed: bool = Field(default=False, description="Needs a named profile")
    rated: bool = Field(default=False, description="Needs a named profile, and admits only those")


class JoinTournament(Asked):
    id: RequestId | None = None
    code: Key
    name: Name = ""


class Entered(BaseModel):
    tournament: str
    secret: str


class Organised(Entered):
    code: str


class _Command(Asked):
    id: Key = Field(min_length=1, description="A repeated id changes nothing")


class NextRoundCommand(_Command):
    type: Literal["next-round"]
    round: Count | None = Field(default=None, description="If given, only this round is begun")


class SteerCommand(_Command):
    """A pause stops the clocks. Ending early leaves the games under way without points."""

    type: Literal["pause", "resume", "end"]


class SettingsCommand(_Command):
    """What is left out stays as it is."""

    type: Literal["settings"]
    rounds: Rounds | None = None
    automatic: bool | None = None
    chat: bool | None = None
    latecomers: bool | None = Field(default=None, description="The code admits after the start")
    computer: Level | Literal["none"] | None = None


class AddEntrantCommand(_Command):
    """They take their seat by entering with the code and this name, unless they play on paper."""

    type: Literal["add"]
    name: Name
    paper: bool = False


class EntrantCommand(_Command):
    """After `release`, the seat goes to whoever enters with the code and the entrant's name."""

    type: Literal["remove", "reinstate", "release"]
    entrant: Count


class RenameEntrantCommand(_Command):
    type: Literal["rename"]
    entrant: Count
    name: Name


class ResultCommand(_Command):
    """Enter or correct a result. A game that is under way is stopped."""

    type: Literal["result"]
    match: Count
    result: Result


class LeaveCommand(_Command):
    """The one command that takes an entrant's secret."""

    type: Literal["leave"]


TournamentCommand = Annotated[
    NextRoundCommand
    | SteerCommand
    | SettingsCommand
    | AddEntrantCommand
    | EntrantCommand
    | RenameEntrantCommand
    | ResultCommand
    | LeaveCommand,
    Field(discriminator="type"),
]
COMMAND: TypeAdapter[TournamentCommand] = TypeAdapter(TournamentCommand)


class Standing(BaseModel):
    entrant: int
    rank: int
    name: str
    points: float
    tiebreak: float = Field(description="Buchholz in a Swiss, Sonneborn-Berger in a round robin")
    withdrawn: bool
    paper: bool
    vacant: bool = Field(description="The seat goes to whoever enters under this name")


class ScheduledMatch(BaseModel):
    """One game of a pairing. A side is an entrant, or -1 for a bye, or -2 for the computer."""

    match: int
    round: int
    first: int
    second: int
    leg: int = Field(description="2 for a pairing's second game")
    room: str | None
    result: Result | None
    basis: Basis | None
    game: str | None = Field(description="Its id in the archive")


class Schedule(BaseModel):
    matches: list[ScheduledMatch]


class EntrantSeat(BaseModel):
    room: str
    secret: str


class TournamentSummary(BaseModel):
    tournament: str
    name: str
    rules: str
    title: Words
    format: System
    games: int
    clock: Control | None
    rated: bool
    status: Stage
    entrants: int
    code: str | None = Field(description="While it admits; for the organiser, until it is over")


class Progress(Spliced):
    """As little as an entrant needs to find their next game."""

    revision: int
    status: Stage
    round: int = Field(description="0 before the first")
    rounds: int
    paused: bool
    next_round_in: float | None = Field(description="Seconds until it begins by itself")
    entrant: int | None = Field(description="Your number")
    seat: EntrantSeat | None = Field(description="Your game now")
    seats: list[EntrantSeat] = Field(description="All your games now; daily ones run together")


class TournamentSnapshot(TournamentSummary, Progress):
    organiser: bool
    wait: float
    computer: Level | None
    automatic: bool
    chat: bool
    latecomers: bool
    round_over: bool
    problem: Words | None = Field(description="Why the rounds that are left cannot all be paired")
    standings: list[Standing]
    matches: list[ScheduledMatch] = Field(description="Those of the latest round")


class LiveBoard(BaseModel):
    match: int
    plies: int
    turn: Player | None
    picture: str = Field(description="SVG")


class Projection(Spliced):
    """What has changed since this socket's last message."""

    tournament: TournamentSnapshot | None
    boards: list[LiveBoard]
