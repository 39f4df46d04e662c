"""A long search's progress, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from fourfold.cli.terminal.output import tell

if TYPE_CHECKING:
    from fourfold.engine.budget import Progress

_LOG_SECONDS = 10


@contextmanager
def status_line(first: str = "Getting ready") -> Iterator[Callable[[str], None]]:
    """One line that changes in a terminal; elsewhere a new line every ten seconds."""
    from rich.console import Console
    from rich.text import Text

    console, logged = Console(stderr=True), monotonic()

    def log(words: str) -> None:
        nonlocal logged
        if monotonic() - logged >= _LOG_SECONDS:
            logged = monotonic()
            tell(words)

    if console.is_terminal:
        with console.status(Text(first)) as status:
            yield lambda words: status.update(Text(words))
    else:
        yield log


@contextmanager
def showing_progress() -> Iterator[Callable[["Progress"], None]]:
    with status_line() as show:
        yield lambda p: show(f"{p.seconds:.0f} s, {p.nodes:,} nodes: {p.note or 'searching'}")


def announcing_compiles() -> Callable[[str], None]:
    """A callback for `on_compile`, which tells a person at a terminal, once, why they wait."""
    told = False

    def announce(kernel: str) -> None:
        nonlocal told
        if not told:
            tell("Compiling the engine for this game. That is done once, and can take a minute.")
        told = True

    return announce
