"""`fourfold show`."""

from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.terminal.board import print_board
from fourfold.cli.terminal.options import (
    GameArgument,
    JsonOption,
    MovesArgument,
    NumberOption,
    ReadAsOption,
    StartOption,
    open_record,
)
from fourfold.cli.terminal.output import say, say_json, write_file
from fourfold.cli.terminal.summaries import players, record_json
from fourfold.records import Record
from fourfold.rules.errors import FourfoldError


def show(
    rules: GameArgument,
    moves: MovesArgument = None,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    number: NumberOption = 1,
    ply: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Stop after this many plies.")
    ] = None,
    svg: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a picture; - prints it.")
    ] = None,
    as_record: Annotated[bool, typer.Option("--record", help="Print the game's record.")] = False,
    as_position: Annotated[bool, typer.Option("--position", help="Print it as one line.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Draw a position."""
    if as_record + as_position + as_json + (str(svg) == "-") > 1:
        raise FourfoldError("only one of --record, --position, --json and --svg - can be printed")
    record = open_record(rules, moves, number, start, read_as)
    if ply is not None:
        record = _until(record, ply)
    game = record.game
    if svg:
        write_file(svg, f"{game.svg(title=f'{game.variant.title}. {record.status()}')}\n".encode())
    if as_json:
        cells = game.variant.geometry.cells
        position = {
            "position": game.position,
            "legal": [] if record.outcome else game.legal_moves(),
            "discs": {cells[cell].name: disc.owner for cell, disc in sorted(game.discs().items())},
            "lines": [[cells[cell].name for cell in line] for line in game.deciding_lines()],
        }
        say_json(record_json(record) | position)
    elif as_position:
        say(game.position)
    elif as_record:
        write_file(Path("-"), str(record).encode())
    elif not svg:
        if names := players(record):
            say(names)
        print_board(game, record.status())
        if comment := record.comments.get(len(game.moves)):
            say(comment)


def _until(record: Record, ply: int) -> Record:
    moves = record.game.moves
    if ply > len(moves):
        raise FourfoldError(f"--ply runs from 0 to {len(moves)} in this game, not {ply}")
    comments = {after: text for after, text in record.comments.items() if after <= ply}
    outcome = record.outcome if ply == len(moves) else None
    return Record(record.game.after(ply), record.tags, comments, outcome)
