"""`fourfold train`: learns an evaluation by self-play, and keeps it if it is better."""

import math
from typing import Annotated

import typer

from fourfold.cli.lab.running import ClusterOption, WorkersOption
from fourfold.cli.terminal.options import JsonOption, RulesArgument
from fourfold.cli.terminal.output import say, say_json, tell
from fourfold.cli.terminal.progress import status_line
from fourfold.engine.limit import check_count
from fourfold.notation import read_rules
from fourfold.rules.errors import FourfoldError

MINUTES = 5.0
PAIRS, FEWEST_PAIRS, MOST_PAIRS = 100, 10, 100_000
NOT_BETTER = 1


def train(
    rules: RulesArgument,
    minutes: Annotated[
        float | None,
        typer.Option(help=f"How long to learn, before the match. By default, {MINUTES:.0f}."),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(help="Learn for so many rounds instead, whatever the machine.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the random choices.")] = 1,
    fresh: Annotated[
        bool,
        typer.Option("--fresh", help="Begin from nothing: not the net in use, nor a stopped run."),
    ] = False,
    pairs: Annotated[
        int,
        typer.Option(min=FEWEST_PAIRS, max=MOST_PAIRS, help="Pairs of games in the closing match."),
    ] = PAIRS,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Teach the engine a game by self-play. After Ctrl-C, the same command resumes."""
    from fourfold.envs.extra import need
    from fourfold.training import trainer
    from fourfold.workers import MAX_WORKERS, open_workers, usable_cores

    variant = read_rules(rules)
    if minutes is not None and rounds is not None:
        raise FourfoldError("give --minutes or --rounds, not both")
    if minutes is not None and not 0 < minutes < math.inf:
        raise FourfoldError(f"minutes must be a number above 0, not {minutes:g}")
    if rounds is not None:
        check_count("rounds", rounds)
    if workers is not None:
        check_count("workers", workers, MAX_WORKERS)
    if cluster:
        need("distributed")
    course = trainer.Course(variant, minutes or MINUTES, rounds, seed, fresh, pairs)
    try:
        with open_workers(workers or usable_cores(), cluster) as crew, status_line() as show:
            outcome = trainer.train(course, crew, show, tell)
    except KeyboardInterrupt:
        if trainer.checkpoint_file(variant).exists():
            tell(f"Stopped. To resume, run the command again{' without --fresh' * fresh}.")
        raise
    holder = "the net in use" if outcome.holder else "the hand-written evaluation"
    share, file = outcome.score.share, outcome.file
    if as_json:
        facts = {"rules": variant.full_name, "positions": outcome.positions, "games": 2 * pairs}
        say_json({**facts, "score": share, "kept": bool(file), "file": file and str(file)})
    else:
        say(f"After {outcome.positions:,} positions, the new net met {holder}.")
        say(f"It scored {share:.1%} in {2 * pairs:,} games.")
        say(
            f"The engine now uses it: {file}"
            if file
            else "That is no clear gain, so it is not kept."
        )
    if not file:
        raise typer.Exit(NOT_BETTER)
