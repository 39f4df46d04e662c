"""`fourfold review`."""

import sys
import textwrap
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourfold.cli.terminal.options import (
    JsonOption,
    MovesArgument,
    NumberOption,
    ReadAsOption,
    StartOption,
    open_record,
)
from fourfold.cli.terminal.output import say, say_json, tell, write_file
from fourfold.cli.terminal.summaries import players
from fourfold.records import Record, RecordError, read_records
from fourfold.rules import Player
from fourfold.rules.errors import FourfoldError

if TYPE_CHECKING:
    from fourfold.engine.verdict import Verdict
    from fourfold.review import Review

_WIDTH = 80
_GRAPH_PLIES = 70
_GRAPH_ROWS = 3  # for each side; only a proof reaches the last


def review(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A record; or a game's name, with MOVES.")
    ],
    moves: MovesArgument = None,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    number: NumberOption = 1,
    seconds: Annotated[float, typer.Option(help="How long to think about the whole game.")] = 8,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write a record with comments."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find where a game turned: the move that lost it, missed wins and better moves."""
    record = open_record(file, moves, number, start, read_as)
    printing = str(output) == "-"
    if printing and as_json:
        raise FourfoldError("give --json or --output -, not both")
    if output and not printing:
        _check_target(output, record)
    reviewed = _reviewed(record, seconds)
    if as_json:
        say_json(reviewed.as_json())
    elif not printing:
        say(_report(reviewed))
    if output:
        write_file(output, str(reviewed.annotated()).encode())


def _check_target(path: Path, record: Record) -> None:
    """A review may replace its own game, but no other."""
    if not path.parent.is_dir():
        raise FourfoldError(f"{path}: there is no folder {path.parent}")
    if path.is_dir() or (path.is_file() and path.stat().st_size and not _holds_only(path, record)):
        raise FourfoldError(f"{path} holds something besides this game; write to another file")


def _holds_only(path: Path, record: Record) -> bool:
    try:
        return [other.game for other in islice(read_records(path), 2)] == [record.game]
    except RecordError:
        return False


def _reviewed(record: Record, seconds: float) -> "Review":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    from fourfold.engine.limit import Limit
    from fourfold.review.reviewer import require_moves, review_game

    limit = Limit(seconds=seconds)
    require_moves(record.game)
    tell(f"Reviewing {len(record.game.moves)} plies.")
    columns = BarColumn(), TaskProgressColumn()
    quiet = not sys.stderr.isatty()
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=quiet) as bar:
        task = bar.add_task("", total=None)
        return review_game(
            record, limit, progress=lambda done: bar.update(task, total=1, completed=done)
        )


def _report(reviewed: "Review") -> str:
    from fourfold.review.values import named

    record = reviewed.record
    heading = ", ".join(filter(None, [record.game.variant.title, players(record)]))
    parts = [f"{heading}: {record.status()}", _graph(reviewed), reviewed.summary()]
    for judgement in reviewed.judgements:
        played = f"Move {judgement.ply}, {judgement.player.colour} played {named(judgement.move)}"
        lines = (str(judgement), f"Better: {' '.join(judgement.line)}")
        body = (textwrap.indent(textwrap.fill(line, _WIDTH - 2), "  ") for line in lines)
        parts.append("\n".join([f"{played}: {judgement.title.lower()}", *body]))
    return "\n\n".join(parts)


def _graph(reviewed: "Review") -> str:
    """A column for each position, or for every few of a long game's."""
    step = -(-len(reviewed.values) // _GRAPH_PLIES)
    shown = reviewed.values[::-step][::-1]
    labels = {_GRAPH_ROWS: "Red", -_GRAPH_ROWS: "Yellow"}
    rows = [
        f"{labels.get(row, ''):>6} {''.join(_sign(value, row) for value in shown)}".rstrip()
        for row in range(_GRAPH_ROWS, -_GRAPH_ROWS - 1, -1)
    ]
    return "\n".join([*rows, "       (# proven win, = proven draw, : estimate)"])


def _sign(value: "Verdict", row: int) -> str:
    if row == 0:
        return "=" if value.proven and value.winner is None else "-"
    side = Player.FIRST if row > 0 else Player.SECOND
    if value.proven:
        return "#" if value.winner is side else " "
    reach = round((value.estimate_for(side) or 0.0) * (_GRAPH_ROWS - 1))
    return ":" if abs(row) <= reach else " "
