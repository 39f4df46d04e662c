"""Arguments that several commands take, so that all of them read and describe these alike."""

import os
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from fourfold.cli.terminal.output import tell
from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.notation.links import is_link
from fourfold.records import READINGS, Record, RecordError, other_readings, read_pasted, read_record
from fourfold.records.lines import read_lines
from fourfold.records.listed import from_zero
from fourfold.records.pasted import check_reading, is_pasted_board
from fourfold.rules.errors import FourfoldError, RulesError

_HEAD_LINES = 100

LanguageOption = Annotated[str, typer.Option(metavar="CODE", help="Its language, such as nl.")]
RulesArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULES", help="A game, such as pop-out or standard,size=8x7. See: fourfold games"
    ),
]
GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULES",
        help="A game, such as pop-out or standard,size=8x7; a record file; or a link.",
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
StartOption = Annotated[
    str | None,
    typer.Option(
        metavar="POSITION",
        help="Begin at a position, such as '7/7/7/7/7/3ry2 r', a pasted board, or a file of one.",
    ),
]
ReadAsOption = Annotated[
    str | None,
    typer.Option(metavar="|".join(READINGS), help="Where the text can be read in two ways."),
]


def open_game(
    rules: str,
    moves: list[str] | None = None,
    number: int = 1,
    start: str | None = None,
    read_as: str | None = None,
) -> Game:
    """The game that a `GameArgument`, a `MovesArgument` and the options above name."""
    return open_record(rules, moves, number, start, read_as).game


def open_record(
    rules: str,
    moves: list[str] | None = None,
    number: int = 1,
    start: str | None = None,
    read_as: str | None = None,
) -> Record:
    """Like `open_game`, with a file's tags, comments and outcome. `moves` carry its game on."""
    check_reading(read_as)
    written = " ".join(moves or ())
    if not (is_link(rules) or is_file_name(rules)):
        return _typed(rules, written, start_text(start), read_as)
    if start is not None:
        raise FourfoldError("--start goes with a game's name; a record or a link has its own start")
    if is_link(rules) and not os.path.exists(rules):
        record = read_pasted(rules).records[0]
    else:
        record = _from_file(rules, number, read_as)
    if not written:
        return record
    record.game.extend(written)
    return Record(record.game, record.tags, record.comments)


def start_text(start: str | None) -> str | None:
    """What a `StartOption` gives, which may be in a file or on standard input."""
    if start is None or not (start == "-" or os.path.isfile(os.path.expanduser(start))):
        return start
    return _head(record_source(start))


def warn_of_other_readings(name: str, rules: str | None) -> None:
    """By a file's first lines. A pipe can't be read twice, so it gets no warning."""
    if os.path.isfile(path := os.path.expanduser(name)):
        with suppress(RecordError):
            _warn(_head(Path(path)), rules)


def _head(source: Path | BinaryIO) -> str:
    return "\n".join(islice(read_lines(source), _HEAD_LINES))


def _warn(text: str, rules: str | None) -> None:
    for other in other_readings(text, rules):
        tell(f"Warning: {other.message} For that, give --read-as {other.reading}")


def _typed(rules: str, written: str, start: str | None, read_as: str | None) -> Record:
    if read_as == "from-0":
        return Record(from_zero(rules, written, start))
    if start is not None:
        return Record(Game(rules, written, start=start))
    if read_as is None:
        _warn(written, rules)
    if read_as in ("positions", "board") or (not read_as and is_pasted_board(written, rules)):
        return read_pasted(written, rules, read_as).records[0]
    return Record(Game(rules, written))


def _from_file(name: str, number: int, read_as: str | None) -> Record:
    try:
        if read_as is None:
            warn_of_other_readings(name, None)
            return read_record(record_source(name), number=number)
        pasted = read_pasted(record_source(name), reading=read_as)
        if pasted.errors:
            raise pasted.errors[0]
        if number > len(pasted.records):
            raise RecordError(f"there is no game {number}, of {len(pasted.records)}")
    except FourfoldError as error:
        raise FourfoldError(f"{name}: {error}") from None
    return pasted.records[number - 1]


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
