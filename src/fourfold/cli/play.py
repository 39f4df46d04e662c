"""`fourfold play`."""

import os
import random
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.terminal.options import (
    GameArgument,
    MovesArgument,
    NumberOption,
    ReadAsOption,
    SeedOption,
    StartOption,
    is_file_name,
    open_record,
)
from fourfold.cli.terminal.sitting import Sitting
from fourfold.cli.terminal.table import Table
from fourfold.engine.levels import LEVELS
from fourfold.rules import Player
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.ugi.program import Program, checked_seconds, command_of, loaded

_FRIEND = "friend"
_SIDES = {name: player for player in Player for name in (player.value, player.colour.lower())}


def play(
    rules: GameArgument = "pop-out",
    moves: MovesArgument = None,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    against: Annotated[
        str | None,
        typer.Option(
            "--against",
            "--level",
            metavar="|".join([*LEVELS, _FRIEND, "ugi:COMMAND"]),
            help="A level, a friend here, or a program. By default medium, or as in the record.",
        ),
    ] = None,
    move_seconds: Annotated[float, typer.Option(help="How long a program may think.")] = 3,
    side: Annotated[
        str | None, typer.Option(metavar="first|second|random", help="Your side. By default first.")
    ] = None,
    first: Annotated[str, typer.Option(metavar="NAME", help="For the record.")] = "",
    second: Annotated[str, typer.Option(metavar="NAME", help="For the record.")] = "",
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record here after every move.")
    ] = None,
    number: NumberOption = 1,
    seed: SeedOption = None,
) -> None:
    """Play in the terminal, against the computer or a friend."""
    if rules == "-":
        raise FourfoldError("play reads your moves from standard input; give the record as a file")
    record = open_record(rules, moves, number, start, read_as)
    source = Path(os.path.expanduser(rules)) if is_file_name(rules) else None
    chance = random.Random(seed)
    table = Table(record, source)
    level, human = table.level or (_FRIEND if source else "medium"), table.human or Player.FIRST
    command = command_of(against or "")
    if against is not None and command:
        level = against
    elif against is not None:
        level = _one_of(against, [*LEVELS, _FRIEND], "--against")
    if side is not None:
        side = _one_of(side, [*_SIDES, "random"], "--side")
        human = _SIDES.get(side) or chance.choice(list(Player))
    table.seat(
        None if level == _FRIEND else level, human, {Player.FIRST: first, Player.SECOND: second}
    )
    if save:
        table.save(save)
    with ExitStack() as stack:
        program = Program(command, checked_seconds(move_seconds)) if command else None
        if program:
            stack.enter_context(loaded(program, level))
        Sitting(table, chance, save, program).run()


def _one_of(typed: str, allowed: list[str], option: str) -> str:
    if (word := typed.strip().lower()) not in allowed:
        raise FourfoldError(f"{option} is one of {', '.join(allowed)}; not {quoted(typed)}")
    return word
