"""Arguments that several commands take, so that all of them read and describe these alike."""

from typing import Annotated

import typer

from fourfold.game import Game

RulesArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULES", help="A game, such as pop-out or standard,size=8x7. See: fourfold games"
    ),
]
GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="RULES", help="A game, such as pop-out or standard,size=8x7; or a record file."
    ),
]
MovesArgument = Annotated[
    list[str] | None, typer.Argument(metavar="MOVES", help="The moves so far: 4 4 p4.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
SeedOption = Annotated[int | None, typer.Option(help="Makes the random choices repeatable.")]


def open_game(rules: str, moves: list[str] | None = None) -> Game:
    """The game that a `GameArgument` and a `MovesArgument` name."""
    return Game(rules, " ".join(moves or ()))
