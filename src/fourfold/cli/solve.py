"""`fourfold solve`."""

from fourfold.cli.terminal import searching
from fourfold.cli.terminal.options import (
    GameArgument,
    JsonOption,
    MovesArgument,
    NumberOption,
    ReadAsOption,
    StartOption,
    open_game,
)
from fourfold.cli.terminal.output import say, say_json
from fourfold.cli.terminal.progress import showing_progress
from fourfold.engine.limit import TABLE_MB


def solve(
    rules: GameArgument,
    moves: MovesArgument = None,
    start: StartOption = None,
    read_as: ReadAsOption = None,
    seconds: searching.SecondsOption = None,
    nodes: searching.NodesOption = None,
    plies: searching.PliesOption = None,
    book: searching.BookOption = True,
    threads: searching.ThreadsOption = 1,
    table_mb: searching.TableOption = TABLE_MB,
    number: NumberOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Say who wins, and how soon.

    Without a limit it searches for up to a minute. Past the limit, or on Ctrl-C, it says "not
    proven" and gives an estimate from 0 (even) to 1.
    """
    game = open_game(rules, moves, number, start, read_as)
    limit = searching.limit_of(seconds, nodes, plies)

    from fourfold import Engine

    engine = Engine(book, threads, table_mb)
    with searching.stop_on_interrupt() as stop:
        with showing_progress() as progress:
            verdict = engine.solve(game, limit, stop=stop, progress=progress, long_line=True)
        if as_json:
            say_json(
                {"rules": game.rules, "start": game.start, "moves": game.moves, **verdict.as_json()}
            )
        elif game.outcome:
            say(f"The game is over. {game.status()}")
        else:
            say(f"{searching.in_words(verdict)}.")
            if side := verdict.cannot_win:
                say(f"Proven: {side.colour} ({side}) cannot win.")
            say(f"Best move: {verdict.move}")
            say(f"Line: {' '.join(verdict.line)}")
            say(f"Nodes: {verdict.nodes:,}")
