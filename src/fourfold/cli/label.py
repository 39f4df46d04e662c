"""`fourfold label`."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.lab import PLAYER_HELP
from fourfold.cli.lab.running import ClusterOption, MoveSecondsOption, WorkersOption
from fourfold.cli.terminal import searching
from fourfold.cli.terminal.options import RulesArgument, record_source
from fourfold.cli.terminal.output import say_json, tell
from fourfold.cli.terminal.progress import status_line
from fourfold.rules.errors import FourfoldError


def label(
    rules: RulesArgument,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A position a line; - is standard input.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default, CSV is printed."),
    ] = None,
    file_format: Annotated[
        str | None,
        typer.Option("--format", metavar="csv|jsonl|npy", help="By default, the output's ending."),
    ] = None,
    values: Annotated[
        str, typer.Option(metavar="moves|position|winner", help="Each is quicker than the last.")
    ] = "moves",
    agent: Annotated[
        str | None, typer.Option(metavar="PLAYER", help=f"Judge this player's moves. {PLAYER_HELP}")
    ] = None,
    move_seconds: MoveSecondsOption = 10,
    seconds: searching.SecondsOption = None,
    nodes: searching.NodesOption = None,
    plies: searching.PliesOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="With -o: the counts, as JSON.")] = False,
) -> None:
    """Give the values of many positions and their moves. A limit is for each position."""
    from fourfold import lab

    path = None if str(output) == "-" else output
    if as_json and not path:
        raise FourfoldError("--json prints the counts, so it needs -o; for rows, --format jsonl")
    with status_line() as show:
        counts = lab.label(
            rules,
            record_source(file),
            path or sys.stdout.buffer,
            values=values,
            file_format=file_format,
            limit=searching.limit_of(seconds, nodes, plies),
            agent=agent,
            move_seconds=move_seconds,
            workers=workers,
            cluster=cluster,
            progress=lambda lines: show(f"{lines:,} lines"),
            on_error=lambda error: tell(f"{file}: {error}"),
        )
    if as_json:
        say_json(asdict(counts))
    else:
        tell(str(counts))
    if counts.bad_lines:
        raise FourfoldError(f"{counts.bad_lines:,} of the lines could not be read")
