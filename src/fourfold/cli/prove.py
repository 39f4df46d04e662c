"""`fourfold prove`: finds a winning strategy, checks it and writes it to a file."""

import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.terminal.options import (
    GameArgument,
    JsonOption,
    MovesArgument,
    NumberOption,
    ReadAsOption,
    StartOption,
    open_game,
)
from fourfold.cli.terminal.output import say, say_json, tell
from fourfold.cli.terminal.progress import showing_progress
from fourfold.cli.terminal.proofs import checked, claim, facts
from fourfold.cli.terminal.searching import NodesOption, SecondsOption, TableOption
from fourfold.engine.limit import TABLE_MB, Limit
from fourfold.game import Game
from fourfold.proofs import write_proof
from fourfold.proofs.files import SUFFIX
from fourfold.rules.errors import FourfoldError

NOT_PROVEN = 1


def prove(
    rules: GameArgument,
    moves: MovesArgument = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default, named after the game."),
    ] = None,
    seconds: SecondsOption = None,
    nodes: NodesOption = None,
    table_mb: TableOption = TABLE_MB,
    number: NumberOption = 1,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a winning strategy to a file that anyone can check with `fourfold verify`."""
    from fourfold.proving import builder

    game, limit = open_game(rules, moves, number, start, read_as), Limit(seconds, nodes)
    path = Path(os.path.expanduser(output)) if output else _unused_name(game)
    _check_writable(path)
    try:
        with showing_progress() as progress:
            proof = builder.prove(game, limit, table_mb=table_mb, progress=progress)
    except builder.NotProvenError as error:
        if as_json:
            say_json({"proven": False, "reason": str(error)})
        else:
            say(f"No proof: {error}.")
        raise typer.Exit(NOT_PROVEN) from None
    verified = checked(proof)
    write_proof(proof, path)
    if as_json:
        say_json({"proven": True, **facts(proof, verified), "file": str(path)})
    else:
        say(f"Proven: {claim(proof, verified)}")
        tell(f"Wrote {path} ({path.stat().st_size:,} bytes)")


def _unused_name(game: Game) -> Path:
    """Only a file that is named with -o is ever replaced."""
    stem = game.rules.replace(",", "-").replace("=", "-")
    path, copies = Path(f"{stem}{SUFFIX}"), 1
    while os.path.lexists(path):
        copies += 1
        path = Path(f"{stem}-{copies}{SUFFIX}")
    return path


def _check_writable(path: Path) -> None:
    """Before the search, so that no long run is lost to a mistyped folder."""
    if str(path) == "-" or (path.exists() and not path.is_file()):
        raise FourfoldError(f"{path}: a proof is written to an ordinary file, such as my{SUFFIX}")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise FourfoldError(f"{path}: {error.strerror}") from None
