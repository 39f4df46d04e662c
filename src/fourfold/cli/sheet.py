"""`fourfold sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.terminal.options import LanguageOption, RulesArgument, StartOption, start_text
from fourfold.cli.terminal.output import write_file
from fourfold.notation import read_rules


def sheet(
    rules: RulesArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.pdf", help="By default, the game's name."),
    ] = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    title: Annotated[str, typer.Option(help="A heading of your own.")] = "",
    first: Annotated[str, typer.Option(metavar="NAME", help="The first player.")] = "",
    second: Annotated[str, typer.Option(metavar="NAME", help="The second player.")] = "",
    start: StartOption = None,
    language: LanguageOption = "en",
) -> None:
    """Make a printable board with its rules and counters."""
    variant = read_rules(rules)

    from fourfold.render import sheet_pdf

    pdf = sheet_pdf(
        variant,
        paper=paper,
        title=title,
        first=first,
        second=second,
        start=start_text(start),
        language=language,
    )
    write_file(output or Path(f"{variant.name}.pdf"), pdf)
