"""The Standard solver against Steininger's c4; and with the book, against an earlier Fourfold.

python -m benchmarks.against_c4 FOLDER [--c4 SIZE=PROGRAM]... [--release SRC] [--scale X]

FOLDER holds Pascal Pons's test sets. c4 (github.com/ChristopheSteininger/c4) fixes its board when
it is built, so give a program for each of 7x6, 7x7 and 9x5, built for one thread and a 64 MB table.
For each line of moves that it reads, it must clear its table, solve strongly, and print the score
and the processor seconds of the solving. SRC is the `src` folder of the earlier Fourfold.
"""

import argparse
import gc
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.standard_solver import read_set
from fourfold import Engine, Game, Limit
from fourfold.engine.solvers.standard.scores import win_score
from fourfold.engine.solvers.standard.tactics import safe_drops
from fourfold.rules import Grid

SETS = {"L2_R2": (200, 5), "L1_R2": (60, 8), "L1_R3": (8, 12)}  # positions, and the target
OTHER_BOARDS = {"7x7": (4, 8), "9x5": (4, 8)}
BOOK_TARGET = 10
# Each position's least time of three, since one stray pause would pass for the slowest position.
BOOK_PROBE = """
import sys, time, fourfold
engine, slowest = fourfold.Engine(table_mb=8), {}
engine.solve(fourfold.Game("standard", "1122337755"))
for moves in sys.stdin.read().split():
    game, times = fourfold.Game("standard", moves), []
    for _ in range(3):
        engine.clear()
        start = time.process_time()
        engine.solve(game)
        times.append(time.process_time() - start)
        if times[-1] < slowest.get(len(moves) < 12, 0):
            break
    slowest[len(moves) < 12] = max(min(times), slowest.get(len(moves) < 12, 0))
print(slowest[True], max(slowest.values()))
"""


def quiet_openings(rules: str, count: int, plies: int = 10) -> list[str]:
    """Random moves, none of which allows a win at once."""
    chance, found = random.Random(1), list[str]()
    while len(found) < count:
        game = Game(rules)
        grid = game.variant.rules.board
        assert isinstance(grid, Grid)
        for _ in range(plies + 1):
            occupied = game.state.occupied()
            threats = grid.threats(game.state.other, grid.cells ^ occupied)
            feet = grid.feet(safe_drops(grid, occupied, threats))
            if not feet:
                break
            game.play(chance.choice([move for move in game.legal_moves() if move.bit & feet]))
        else:
            found.append("".join(game.moves[:plies]))
    return found


def compare(name: str, size: str, program: str, openings: list[str], target: float) -> None:
    rules, engine = f"standard,size={size}", Engine(book=False)
    engine.solve(Game(rules), Limit(nodes=500_000))  # compiles, and touches the table's pages
    gc.freeze()  # or else one sweep of Numba's objects outweighs a hundred easy positions
    ours = theirs = nodes = 0.0
    with subprocess.Popen([program], stdin=-1, stdout=-1, text=True, bufsize=1) as peer:
        assert peer.stdin
        assert peer.stdout
        for moves in openings:
            game = Game(rules, moves)
            engine.clear()
            start = time.process_time()
            verdict = engine.solve(game, Limit())
            ours, nodes = ours + time.process_time() - start, nodes + verdict.nodes
            print(moves, file=peer.stdin)
            score, seconds = peer.stdout.readline().split()
            theirs += float(seconds)
            empties = len(game.variant.geometry.cells) - len(game.moves)
            won = win_score(empties, verdict.plies) if verdict.plies else 0
            if int(score) != (won if verdict.winner == game.turn else -won):
                sys.exit(f"{rules} {moves}: c4 scores {score}, but the solver says: {verdict}")
    count = len(openings)
    print(
        f"{name:<6}{count:>10}{ours / count * 1e3:>10.2f}{theirs / count * 1e3:>10.2f}"
        f"{theirs / ours:>7.1f}{target:>8}{nodes / count:>13,.0f}",
        flush=True,
    )


def compare_books(folder: Path, release: str) -> None:
    early = [m for name in ("L1_R1", "L1_R2", "L1_R3") for m, _ in read_set(folder, name)]
    text = " ".join(moves for moves in early if len(moves) <= 12)
    runs = (
        subprocess.check_output([sys.executable, "-c", BOOK_PROBE], input=text, text=True, env=env)
        for env in (os.environ, os.environ | {"PYTHONPATH": release})
    )
    for ply, now, then in zip((11, 12), *(map(float, run.split()) for run in runs), strict=True):
        print(
            f"With the book, the slowest position up to ply {ply}: {now * 1e3:.1f} ms against "
            f"{then * 1e3:.1f} ms, {then / now:.1f} times as fast (target {BOOK_TARGET})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--c4", action="append", default=[], metavar="SIZE=PROGRAM")
    parser.add_argument("--release", metavar="SRC")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the samples' sizes")
    arguments = parser.parse_args()
    if arguments.c4:
        print("set    positions        ms     c4 ms  ratio  target        nodes")
    for size, program in (given.split("=", 1) for given in arguments.c4):
        for name, (count, target) in (
            SETS if size == "7x6" else {size: OTHER_BOARDS[size]}
        ).items():
            count = max(1, round(count * arguments.scale))
            if size == "7x6":
                openings = [moves for moves, _ in read_set(arguments.folder, name)[:count]]
            else:
                openings = quiet_openings(f"standard,size={size}", count)
            compare(name, size, program, openings, target)
    if arguments.release:
        compare_books(arguments.folder, arguments.release)


if __name__ == "__main__":
    main()
