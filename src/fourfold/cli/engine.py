"""`fourfold engine`."""

import sys
from typing import Annotated

import typer

from fourfold.cli.terminal.options import RulesArgument
from fourfold.cli.terminal.output import say
from fourfold.engine.levels import LEVELS
from fourfold.notation import read_rules


def engine(
    rules: RulesArgument,
    level: Annotated[
        str, typer.Option(metavar="|".join(LEVELS), help="How well to play.")
    ] = "best",
) -> None:
    """Speak the Universal Game Interface (UGI) on standard input and output."""
    from fourfold.ugi.speaker import Speaker

    Speaker(read_rules(rules), say, level).run(sys.stdin)
