"""What all the experiments' commands share: their options, progress, output and Ctrl-C."""

import contextlib
import errno
import functools
import inspect
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fourfold.cli.terminal.options import JsonOption
from fourfold.cli.terminal.output import say, say_json, tell

if TYPE_CHECKING:
    from fourfold.lab import Interrupted, Report

Run = Callable[..., Any]  # an experiment that lacks only the shared options; it gives a Report

OutOption = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Keep the run here; the same command resumes it."),
]
WorkersOption = Annotated[int | None, typer.Option(help="Processes. By default, one a core.")]
ClusterOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler instead.")
]
MoveSecondsOption = Annotated[
    float, typer.Option(help="How long your function or program may think.")
]

_LOG_SECONDS = 10


def experiment(command: Callable[..., Run]) -> Callable[..., None]:
    """Makes a command with the function's own parameters, and then those of `_carry_out`."""
    own = inspect.signature(command).parameters
    _, *shared = inspect.signature(_carry_out).parameters.values()

    @functools.wraps(command)
    def whole(**arguments: Any) -> None:
        run = command(**{name: arguments.pop(name) for name in own})
        _carry_out(run, **arguments)

    whole.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
    whole.__annotations__ = command.__annotations__ | _carry_out.__annotations__
    return whole


def _carry_out(
    run: Run,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 1,
    as_json: JsonOption = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the table.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a plot: .svg, .png or .pdf.")
    ] = None,
    out: OutOption = None,
    save_games: Annotated[
        bool, typer.Option("--save-games", help="With --out: the games, as records.")
    ] = False,
    save_positions: Annotated[
        bool, typer.Option("--save-positions", help="With --out: positions, as NumPy arrays.")
    ] = False,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    from fourfold.lab import Interrupted

    _check_outputs(csv, plot, out)
    try:
        with progress_bar() as progress:
            report = run(
                seed=seed,
                workers=workers,
                cluster=cluster,
                folder=out,
                save_games=save_games,
                save_positions=save_positions,
                progress=progress,
            )
    except Interrupted as stop:
        if stop.report.done:
            _give(stop.report, as_json, csv, plot)
            _say_how_to_resume(stop, out)
        raise
    _give(report, as_json, csv, plot)


def _check_outputs(csv: Path | None, plot: Path | None, out: Path | None) -> None:
    """Before the run, not after an hour of it."""
    if plot:
        from fourfold.envs.extra import need

        need("matplotlib")
        from fourfold.lab.plots import format_of

        format_of(plot)
    for file in filter(None, (csv, plot)):
        if file.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(file))
        if not file.parent.is_dir() and file.parent != out:
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), str(file.parent))


def _give(report: "Report", as_json: bool, csv: Path | None, plot: Path | None) -> None:
    if as_json:
        say_json(report.as_json())
    else:
        say(str(report))
    if csv:
        report.save_csv(csv)
    if plot:
        report.plot(plot)


def _say_how_to_resume(stop: "Interrupted", out: Path | None) -> None:
    if out:
        tell(f"The run {stop}. The same command resumes it.")
        return
    folder = os.path.relpath(tempfile.mkdtemp(prefix=f"lab-{stop.report.experiment}-", dir="."))
    stop.save(folder)
    tell(f"The run {stop}. To resume it, repeat the command with --out {folder}")


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; elsewhere a line now and then."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console, logged = Console(stderr=True), time.monotonic()
    _, *columns = Progress.get_default_columns()
    live = console.is_terminal
    bar = Progress(
        MofNCompleteColumn(), *columns, console=console, transient=True, redirect_stdout=False
    )
    task = bar.add_task("", total=None)

    def advance(done: int, total: int) -> None:
        nonlocal logged
        bar.update(task, completed=done, total=total)
        if not live and time.monotonic() - logged > _LOG_SECONDS:
            logged = time.monotonic()
            tell(f"{done:,} of {total:,}")

    with bar if live else contextlib.nullcontext():
        yield advance
