"""`fourfold lab`: the experiments, and the study that is made of them."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from fourfold.cli.lab.running import (
    ClusterOption,
    MoveSecondsOption,
    OutOption,
    Run,
    WorkersOption,
    experiment,
    progress_bar,
)
from fourfold.cli.terminal.options import RulesArgument, StartOption, start_text
from fourfold.cli.terminal.output import tell
from fourfold.rules.errors import FourfoldError, quoted

app = typer.Typer(no_args_is_help=True, help="Run experiments: random games, matches and more.")

_BUILT_IN = "random, easy, medium, hard, best or depth=N"
PlayerOption = Annotated[str, typer.Option(help=f"Who plays both sides: {_BUILT_IN}.")]
PLAYER_HELP = (
    f"One of {_BUILT_IN}; your own FILE.py:FUNCTION or MODULE:FUNCTION; or ugi:COMMAND. "
    "NAME= before it names the player."
)
PairsOption = Annotated[int, typer.Option(help="Pairs of games, with sides swapped.")]
OpeningOption = Annotated[int, typer.Option(help="Random plies that open a pair.")]
_SPAN = "Such as 4-7 or 4,6,8."


@app.command("random")
@experiment
def random_games(
    rules: RulesArgument,
    games: Annotated[int, typer.Option(help="How many games.")] = 100_000,
    start: StartOption = None,
) -> Run:
    """Length, pops, results and full boards under random play."""
    from fourfold import lab

    return partial(lab.random_games, rules, games, start=start_text(start))


@app.command()
@experiment
def openings(
    rules: RulesArgument,
    player: PlayerOption = "medium",
    rounds: Annotated[int, typer.Option(help="Games from each opening.")] = 1,
    start: StartOption = None,
) -> Run:
    """Play every first move against every reply."""
    from fourfold import lab

    return partial(lab.openings, rules, player, rounds=rounds, start=start_text(start))


@app.command()
@experiment
def match(
    rules: RulesArgument,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help=PLAYER_HELP)],
    opponent: Annotated[str, typer.Argument(metavar="OPPONENT", help="The same.")],
    pairs: PairsOption = 20,
    opening_plies: OpeningOption = 2,
    move_seconds: MoveSecondsOption = 10,
    start: StartOption = None,
) -> Run:
    """The score and Elo of one player against another."""
    from fourfold import lab

    return partial(
        lab.match,
        rules,
        player,
        opponent,
        pairs=pairs,
        opening_plies=opening_plies,
        move_seconds=move_seconds,
        start=start_text(start),
    )


@app.command()
@experiment
def tournament(
    rules: RulesArgument,
    players: Annotated[list[str], typer.Argument(metavar="PLAYERS", help=PLAYER_HELP)],
    pairs: PairsOption = 10,
    opening_plies: OpeningOption = 2,
    move_seconds: MoveSecondsOption = 10,
    start: StartOption = None,
) -> Run:
    """A round robin of any players, with their ratings."""
    from fourfold import lab

    settings: dict[str, Any] = {
        "pairs": pairs,
        "opening_plies": opening_plies,
        "move_seconds": move_seconds,
    }
    return partial(lab.tournament, rules, players, **settings, start=start_text(start))


@app.command()
@experiment
def sizes(
    rules: RulesArgument,
    boards: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOARDS", help="Sizes, such as 5x4 7x6; or use the next options."),
    ] = None,
    widths: Annotated[str, typer.Option(help=f"{_SPAN} By default, 4 to the game's own.")] = "",
    heights: Annotated[str, typer.Option(help="The same.")] = "",
    lines: Annotated[str, typer.Option(help="The same. By default, the game's own.")] = "",
    nodes: Annotated[int, typer.Option(help="The search's budget for each board.")] = 5_000_000,
    player: PlayerOption = "medium",
    games: Annotated[int, typer.Option(help="Games on each board that isn't proven.")] = 50,
) -> Run:
    """How the result changes with width, height and line."""
    from fourfold import lab

    return partial(
        lab.sizes,
        rules,
        " ".join(boards) if boards else None,
        widths=_numbers(widths),
        heights=_numbers(heights),
        lines=_numbers(lines),
        nodes=nodes,
        player=player,
        games=games,
    )


@app.command()
def study(
    docs: Annotated[Path, typer.Option(help="The folder for the Markdown page.")] = Path("docs"),
    site: Annotated[Path, typer.Option(help="The folder for the site's copy.")] = Path(
        "src/fourfold/server/site/study"
    ),
    out: OutOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    """Rebuild the page "What popping changes". It takes some minutes."""
    from fourfold.lab.popping import rebuild

    with progress_bar() as progress:
        written = rebuild(
            docs, site, folder=out, workers=workers, cluster=cluster, progress=progress
        )
    for path in written:
        tell(f"Wrote {path}")


def _numbers(text: str) -> list[int] | None:
    numbers: list[int] = []
    for part in re.sub(r"\s*(?:[-\u2013]|\.\.)\s*", "-", text).replace(",", " ").split():
        found = re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", part)
        if not found:
            raise FourfoldError(f"{quoted(text)} is not a list of numbers such as 4-7 or 4,6,8")
        low, high = sorted(int(end or found[1]) for end in found.groups())
        numbers += range(low, high + 1)
    return numbers or None
