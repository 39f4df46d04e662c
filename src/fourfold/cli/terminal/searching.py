"""What `solve` and `analyse` share: their options, Ctrl-C, and verdicts in words."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from fourfold.cli.terminal.output import tell
from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.rules import Player

SecondsOption = Annotated[float | None, typer.Option(help="Stop after this long.")]
NodesOption = Annotated[int | None, typer.Option(help="Stop after this many positions.")]
PliesOption = Annotated[int | None, typer.Option(help="Search every move to just this depth.")]
BookOption = Annotated[bool, typer.Option(help="Use the shipped opening book and proofs.")]
ThreadsOption = Annotated[int, typer.Option(help="Threads, where the solver can use several.")]
TableOption = Annotated[int, typer.Option(help="The size of the solver's table, in megabytes.")]


def limit_of(seconds: float | None, nodes: int | None, plies: int | None) -> Limit | None:
    return None if seconds is nodes is plies is None else Limit(seconds, nodes, plies)


@contextmanager
def stop_on_interrupt() -> Iterator[threading.Event]:
    """Ctrl-C sets the event, so that what was found is still printed. A second one ends at once."""
    stop = threading.Event()

    def interrupt(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)
    if stop.is_set():
        tell("Stopped early.")
        raise KeyboardInterrupt


def in_words(verdict: Verdict) -> str:
    if verdict.proven:
        words = str(verdict)
        winner = verdict.winner
        return words.replace(winner, f"{winner.colour} ({winner})", 1) if winner else "Draw"
    estimate = verdict.estimate or 0.0
    if round(estimate, 2) == 0:
        return "Not proven; estimate even"
    favoured = Player.FIRST if estimate > 0 else Player.SECOND
    return f"Not proven; estimate {abs(estimate):.2f} for {favoured.colour} ({favoured})"
