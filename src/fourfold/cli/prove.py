"""`fourfold prove`: finds a strategy that wins or draws, checks it and writes it to a file."""

import os
import tempfile
import zlib
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.lab.running import ClusterOption, WorkersOption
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
    cannot_lose: Annotated[
        str | None,
        typer.Option(metavar="SIDE", help="Show only that this side can't lose."),
    ] = None,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Find the quickest win. That takes far longer.")
    ] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    number: NumberOption = 1,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a proof of a win or a draw, which anyone can check with `fourfold verify`.

    A long search saves as it goes. After a limit, Ctrl-C or a kill, the same command resumes.
    """
    from fourfold.engine.budget import Budget
    from fourfold.proving import builder
    from fourfold.workers import usable_cores

    game, limit = open_game(rules, moves, number, start, read_as), Limit(seconds, nodes)
    path = Path(os.path.expanduser(output)) if output else _unused_name(game)
    _check_writable(path)
    side = cannot_lose and cannot_lose.strip().lower()
    count = usable_cores() if workers is None else workers
    saved = _progress_file(path, game, side)
    if saved.exists():
        tell(f"Resuming from {saved}")
    try:
        with showing_progress() as progress:
            proof, verified = builder.find_proof(
                game, Budget(limit, None, progress), table_mb, side, shortest, count, cluster, saved
            )
    except KeyboardInterrupt:
        _tell_of(saved)
        raise
    except builder.NotProvenError as error:
        _tell_of(saved)
        if as_json:
            say_json({"proven": False, "reason": str(error)})
        else:
            say(f"No proof: {error}.")
        raise typer.Exit(NOT_PROVEN) from None
    verified = verified or checked(proof)
    write_proof(proof, path)
    saved.unlink(missing_ok=True)
    if as_json:
        say_json({"proven": True, **facts(proof, verified), "file": str(path)})
    else:
        say(f"Proven: {claim(proof, verified)}")
        tell(f"Wrote {path} ({path.stat().st_size:,} bytes)")


def _progress_file(proof: Path, game: Game, side: str | None) -> Path:
    """Named for the question too, so that another one's progress is never in the way."""
    question = repr((game.rules, game.start, game.notation, side)).encode()
    return proof.with_name(f"{proof.stem}-{zlib.crc32(question):08x}.progress")


def _tell_of(saved: Path) -> None:
    if saved.exists():
        tell(f"The progress is saved in {saved}. The same command carries on from there.")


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
