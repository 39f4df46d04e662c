"""The `fourfold` command: one module a command. Each imports what is slow inside its function."""

import typer

from fourfold.rules.errors import FourfoldError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def fourfold() -> None:
    """Play, study and solve four in a row and its variants."""


def main() -> None:
    try:
        app(prog_name="fourfold")
    except FourfoldError as error:
        typer.echo(f"fourfold: {error}", err=True)
        raise SystemExit(2) from None
