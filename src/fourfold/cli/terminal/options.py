"""Arguments that several commands take, so that all of them read and describe these alike."""

import os
import sys
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.records import Record, RecordError, read_record
from fourfold.rules.errors import FourfoldError, RulesError

RulesArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULES", help="A game, such as pop-out or standard,size=8x7. See: fourfold games"
    ),
]
GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULES", help="A game, such as pop-out or standard,size=8x7; or a record file."
    ),
]
MovesArgument = Annotated[
    list[str] | None, typer.Argument(metavar="MOVES", help="The moves so far: 4 4 p4.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
SeedOption = Annotated[int | None, typer.Option(help="Makes the random choices repeatable.")]
NumberOption = Annotated[
    int, typer.Option("--game", metavar="N", min=1, help="Which game of a record file.")
]


def open_game(rules: str, moves: list[str] | None = None, number: int = 1) -> Game:
    """The game that a `GameArgument`, a `MovesArgument` and a `NumberOption` name."""
    return open_record(rules, moves, number).game


def open_record(rules: str, moves: list[str] | None = None, number: int = 1) -> Record:
    """Like `open_game`, with a file's tags, comments and outcome. `moves` carry its game on."""
    written = " ".join(moves or ())
    if not is_file_name(rules):
        return Record(Game(rules, written))
    try:
        record = read_record(record_source(rules), number=number)
    except RecordError as error:
        raise FourfoldError(f"{rules}: {error}") from None
    if not written:
        return record
    record.game.extend(written)
    return Record(record.game, record.tags, record.comments)


def is_file_name(argument: str) -> bool:
    """A game's name comes first, so that a stray file called "standard" changes nothing."""
    try:
        read_rules(argument)
    except RulesError:
        looks_like_one = "=" not in argument and any(mark in argument for mark in "./\\")
        return argument == "-" or looks_like_one or os.path.exists(argument)
    return False


def record_source(name: str) -> Path | BinaryIO:
    return sys.stdin.buffer if name == "-" else Path(os.path.expanduser(name))
