"""The general search with several threads against one. It needs that many idle cores.

    python -m benchmarks.learning.threads

The target for two threads is 1.7 times the nodes a second.
"""

import argparse
import time
from statistics import fmean

from fourfold import Engine, Game, Limit
from fourfold.engine.solvers import interface
from fourfold.training.matches import opening


def measure(engine: Engine, game: Game, seconds: float) -> tuple[float, int]:
    """Nodes a second, and the depth reached."""
    engine.warm(game)
    engine.clear()
    started = time.perf_counter()
    verdict = engine.solve(game, Limit(seconds=seconds))
    return verdict.nodes / (time.perf_counter() - started), verdict.depth


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--games", nargs="+", default=["anti", "rowtris", "five-in-a-row"])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--positions", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1.0)
    options = parser.parse_args()
    interface.SOLVERS = ()
    engines = Engine(book=False), Engine(book=False, threads=options.threads)
    print("| game | nodes a second, one thread | ratio | plies gained |\n|---|---|---|---|")
    for rules in options.games:
        games = [opening(rules, seed, [2]) for seed in range(options.positions)]
        runs = [[measure(engine, game, options.seconds) for engine in engines] for game in games]
        alone, together = (fmean(run[side][0] for run in runs) for side in (0, 1))
        gained = fmean(run[1][1] - run[0][1] for run in runs)
        print(f"| {rules} | {alone:,.0f} | {together / alone:.2f} | {gained:+.1f} |", flush=True)


if __name__ == "__main__":
    main()
