"""`fourfold warm`."""

from time import monotonic
from typing import Annotated

import typer

from fourfold.cli.terminal.output import say
from fourfold.cli.terminal.progress import status_line
from fourfold.game import Game
from fourfold.rules.errors import FourfoldError
from fourfold.variants import variant_classes


def warm(
    rules: Annotated[
        list[str] | None, typer.Argument(metavar="RULES", help="By default, every game.")
    ] = None,
) -> None:
    """Compile the engine now, so that nothing waits for it later."""
    from fourfold.engine.engine import Engine
    from fourfold.engine.ready import is_compiled

    games = [Game(name) for name in rules or [game.name for game in variant_classes()]]
    for number, game in enumerate(games, 1):
        heading, began = f"{number} of {len(games)}, {game.rules}", monotonic()
        if is_compiled(game.rules):
            say(f"{heading}: already compiled")
            continue
        with status_line(f"{heading}: compiling"):
            Engine().warm(game)
        if not is_compiled(game.rules):
            raise FourfoldError(
                "the compiled code could not be kept; set FOURFOLD_CACHE to a folder with room "
                "that you can write to"
            )
        say(f"{heading}: compiled in {monotonic() - began:.0f} s")
