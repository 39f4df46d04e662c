"""`fourfold analyse`."""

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
from fourfold.engine.verdict import Verdict
from fourfold.rules import Move, Player

_SHOWN_PLIES = 10


def analyse(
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
    """Give every legal move's value, the best first.

    Without a limit it searches for up to ten seconds in all. A distance counts the move itself,
    and an estimate runs from 0 (even) to 1.
    """
    game = open_game(rules, moves, number, start, read_as)
    limit = searching.limit_of(seconds, nodes, plies)

    from fourfold import Engine

    engine = Engine(book, threads, table_mb)
    with searching.stop_on_interrupt() as stop:
        with showing_progress() as progress:
            verdicts = engine.analyse(game, limit, stop=stop, progress=progress)
        if as_json:
            values = {move: verdict.as_json() for move, verdict in verdicts.items()}
            report = {
                "rules": game.rules,
                "start": game.start,
                "moves": game.moves,
                "turn": game.turn,
            }
            say_json(report | {"verdicts": values})
        elif game.turn is None:
            say(f"The game is over. {game.status()}")
        else:
            _print_table(verdicts, game.turn)


def _print_table(verdicts: dict[Move, Verdict], player: Player) -> None:
    say(f"{player.colour} ({player}) to move.")
    words = {move: searching.in_words(verdict) for move, verdict in verdicts.items()}
    move_width, words_width = max(map(len, words)), max(map(len, words.values()))
    for move in sorted(verdicts, key=lambda move: verdicts[move].rank(player), reverse=True):
        line = verdicts[move].line
        shown = " ".join(line[:_SHOWN_PLIES]) + (" ..." if len(line) > _SHOWN_PLIES else "")
        say(f"{move:>{move_width}}  {words[move]:<{words_width}}  {shown}")
