"""`fourfold perft`."""

from typing import Annotated

import typer

from fourfold.cli.terminal.options import (
    GameArgument,
    JsonOption,
    MovesArgument,
    ReadAsOption,
    StartOption,
    open_game,
)
from fourfold.cli.terminal.output import say, say_json


def perft(
    rules: GameArgument,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help="How many further plies.")],
    moves: MovesArgument = None,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    divide: Annotated[bool, typer.Option("--divide", help="Also count by first move.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Count the move sequences of a given length."""
    game = open_game(rules, moves, 1, start, read_as)

    from fourfold.engine.perft import MAX_DEPTH
    from fourfold.engine.perft import perft as count

    by_move = {}
    for move in game.legal_moves() if divide and 0 < depth <= MAX_DEPTH else []:
        game.play(move)
        by_move[move] = count(game, depth - 1)
        game.undo()
        if not as_json:
            say(f"{move}: {by_move[move]}")
    total = sum(by_move.values()) if by_move else count(game, depth)
    if as_json:
        report = {
            "rules": game.rules,
            "start": game.start,
            "moves": game.moves,
            "depth": depth,
            "count": total,
        }
        say_json(report | ({"by_move": by_move} if divide else {}))
    else:
        say(str(total))
