"""The `fourfold` command: one module a command, found by looking.

A module here is a command if it has a function of its own name, or a `typer.Typer` called `app`
for a group. Each imports what is slow inside its function, so that `--help` stays quick.
"""

import io
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from fourfold import __version__
from fourfold.cli.terminal.output import cause_of, tell
from fourfold.cli.terminal.progress import announcing_compiles
from fourfold.rules.errors import FourfoldError

BAD_INPUT = 2
INTERRUPTED = 130
_FIRST_IN_HELP = (
    "serve",
    "play",
    "games",
    "show",
    "records",
    "solve",
    "analyse",
    "review",
    "label",
    "sheet",
)
_NO_COMPILE_NOTICE = ("games", "show", "records", "sheet", "backup", "restore", "serve", "warm")

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # so that nothing a user typed is ever read as markup
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"fourfold {__version__}")
        raise typer.Exit


@app.callback()
def fourfold(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Play, study and solve four in a row and its variants."""
    if context.invoked_subcommand not in _NO_COMPILE_NOTICE and sys.stderr.isatty():
        from fourfold.engine.compiled import on_compile  # it loads NumPy

        context.with_resource(on_compile(announcing_compiles()))


def _add_commands() -> None:
    found = [module.name for module in iter_modules(__path__)]
    for name in dict.fromkeys([*(name for name in _FIRST_IN_HELP if name in found), *found]):
        module = import_module(f"{__name__}.{name}")
        if isinstance(group := getattr(module, "app", None), typer.Typer):
            app.add_typer(group, name=name)
        elif callable(command := getattr(module, name, None)):
            app.command()(command)


_add_commands()


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="fourfold")
    except (FourfoldError, OSError, MemoryError) as error:
        tell(f"fourfold: {cause_of(error)}")
        raise SystemExit(BAD_INPUT) from None
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
