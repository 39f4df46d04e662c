"""This engine against that of another checkout, at equal processor time a move.

    git worktree add ../release 9c0dd1c
    python -m benchmarks.learning.matches ../release
    python -m benchmarks.learning.matches ../release --games anti rowtris --share 0.1 --ms 20
    python -m benchmarks.learning.matches . --games cylinder          after training it

Each side has one thread, and no proofs, books or specialised solvers. The other checkout gets no
nets but those that it ships. A pair is two games from one random opening, with the sides swapped.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

from benchmarks.learning import paced
from benchmarks.strength import play_match, score_cells
from fourfold import Engine, Game, Limit
from fourfold.training.matches import opening

TARGETS = {"anti": 90, "rowtris": 90, "five-in-a-row": 70, "pop-ten": 70}
EVEN_TARGETS = {"pop-out": 65, "power-up": 65, "spider": 65}  # the opening decides most games
OTHER_TARGETS = {("anti", 0.1): 60, ("rowtris", 0.1): 60, ("cylinder", 1.0): 80}
OPENING_PLIES = (2, 3, 4)  # enough for 100 different openings, and few are yet decided
EVEN, EVEN_LIMIT = 0.25, Limit(nodes=10_000)


class Checkout:
    """The other side, in a process of its own."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process, self.seconds_a_move = process, 0.0

    def __call__(self, game: Game, seed: int) -> str:
        assert self._process.stdout
        print(json.dumps(list(game.moves)), file=self._process.stdin, flush=True)
        move, self.seconds_a_move = json.loads(self._process.stdout.readline())
        return str(move)


@contextmanager
def checkout(folder: Path, rules: str, seconds: float) -> Iterator[Checkout]:
    command = [sys.executable, "-P", paced.__file__, rules, str(seconds)]
    with tempfile.TemporaryDirectory() as no_nets:
        settings = os.environ | {"PYTHONPATH": str(folder / "src"), "FOURFOLD_NETS": no_nets}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=settings) as process:
            yield Checkout(process)


def openings(rules: str, even: bool) -> Iterator[Game]:
    """All different. With `even`, only those that this engine estimates within EVEN of level."""
    engine, seen = Engine(book=False, table_mb=8), set()
    for seed in count():
        game = opening(rules, seed, OPENING_PLIES)
        if game.state not in seen:
            seen.add(game.state)
            estimate = engine.solve(game, EVEN_LIMIT).estimate if even else 0
            if estimate is not None and abs(estimate) <= EVEN:
                yield game


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="the other checkout")
    parser.add_argument("--games", nargs="+", default=[*TARGETS, *EVEN_TARGETS])
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--ms", type=float, default=10, help="the other's time a move")
    parser.add_argument("--share", type=float, default=1.0, help="our time, as a share of that")
    options = parser.parse_args()
    if not (options.folder / "src" / "fourfold").is_dir():
        parser.error(f"{options.folder} is not a checkout of Fourfold")
    print("| game | openings | won-drawn-lost | score | target | ms a move: ours, theirs |")
    print("|---|---|---|---|---|---|")
    for rules in options.games:
        ours, even = paced.Paced(rules, options.share * options.ms / 1000), rules in EVEN_TARGETS
        starts = list(islice(openings(rules, even), options.pairs))
        with checkout(options.folder, rules, options.ms / 1000) as theirs:
            results = play_match(starts, ours, theirs)
        usual = (TARGETS | EVEN_TARGETS).get(rules) if options.share == 1 else None
        target = OTHER_TARGETS.get((rules, options.share), usual)
        print(
            f"| {rules} | {'near even' if even else 'random'} | {score_cells(results)} "
            f"| {f'{target}%' if target else ''} "
            f"| {1000 * ours.seconds_a_move:.1f}, {1000 * theirs.seconds_a_move:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
