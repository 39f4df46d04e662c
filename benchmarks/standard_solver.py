"""The Standard solver against BitBully on Pascal Pons's six test sets; then threads and the book.

python -m benchmarks.standard_solver FOLDER          a sample of each set (needs `bitbully`)
python -m benchmarks.standard_solver FOLDER --check  our scores alone, on every position

FOLDER holds Test_L1_R1 to Test_L3_R1, with a position and its score on each line.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from fourfold import Engine, Game
from fourfold.engine.solvers.standard.scores import win_score
from fourfold.engine.verdict import Verdict

Result = TypeVar("Result")
Case = tuple[str, int]  # moves and score

# How many positions are timed, from the top of each file, and the ratio that is aimed at.
# Most of the run goes on clearing BitBully's table, so even the easy sets are sampled.
SETS = {
    "L3_R1": (200, 1.0),
    "L2_R1": (200, 1.0),
    "L1_R1": (200, 1.0),
    "L2_R2": (400, 2.5),
    "L1_R2": (200, 2.5),
    "L1_R3": (20, 2.5),
}
THREADED_POSITIONS = 20
# Both solvers take turns at blocks of positions, so that a busy spell slows them alike.
BLOCKS = 4
# Not getrusage: a child's peak there starts from its parent's.
MEMORY_PROBE = """
import sys, fourfold
engine = fourfold.Engine()
for moves in ("", "4444443333332"):
    engine.analyse(fourfold.Game(sys.argv[1], moves), fourfold.Limit(nodes=10**7))
status = open("/proc/self/status").read()
print(*(status.split(name)[1].split()[0] for name in ("VmHWM:", "RssFile:")))
"""


def read_set(folder: Path, name: str) -> list[Case]:
    lines = (folder / f"Test_{name}").read_text(encoding="utf-8").splitlines()
    return [(moves, int(score)) for moves, score in map(str.split, filter(str.strip, lines))]


def timed(work: Callable[[], Result], clock: Callable[[], float]) -> tuple[Result, float]:
    start = clock()
    result = work()
    return result, clock() - start


def score_of(game: Game, verdict: Verdict) -> int:
    score = win_score(42 - len(game.moves), verdict.plies) if verdict.plies else 0
    return score if verdict.winner == game.turn else -score


def run_ours(engine: Engine, cases: list[Case], clock: Callable[[], float]) -> tuple[float, int]:
    """Seconds and nodes in all. A wrong score ends the benchmark."""
    seconds, nodes = 0.0, 0
    for moves, score in cases:
        game = Game("standard", moves)
        engine.clear()
        verdict, spent = timed(partial(engine.solve, game), clock)
        if not verdict.exact or score_of(game, verdict) != score:
            sys.exit(f"{moves} scores {score}, but the solver says: {verdict}")
        seconds, nodes = seconds + spent, nodes + verdict.nodes
    return seconds, nodes


def run_bitbully(cases: list[Case], clock: Callable[[], float]) -> tuple[float, int]:
    from bitbully import bitbully_core

    peer, seconds = bitbully_core.BitBullyCore(), 0.0
    for moves, score in cases:
        board = bitbully_core.BoardCore()
        for column in moves:
            board.play(int(column) - 1)
        peer.resetTranspositionTable()
        found, spent = timed(partial(peer.mtdf, board, 0), clock)
        if found != score:
            sys.exit(f"{moves} scores {score}, but BitBully says {found}")
        seconds += spent
    return seconds, peer.getNodeCounter()


def warmed(book: bool, threads: int = 1) -> Engine:
    engine = Engine(book=book, threads=threads)
    engine.solve(Game("standard", "112233"))
    return engine


def compare(folder: Path, scale: float, clock: Callable[[], float]) -> None:
    engine = warmed(book=False)
    print("No book, one thread, tables cleared (untimed) before each position; means a position")
    print("set    positions      ms  BitBully ms  ratio  target      nodes  BitBully nodes")
    for name, (count, target) in SETS.items():
        cases = read_set(folder, name)[: max(1, round(count * scale))]
        blocks = [cases[start::BLOCKS] for start in range(BLOCKS)]
        runs = [(*run_ours(engine, b, clock), *run_bitbully(b, clock)) for b in blocks if b]
        ours, nodes, theirs, their_nodes = (
            sum(part) / len(cases) for part in zip(*runs, strict=True)
        )
        print(
            f"{name}{len(cases):11}{ours * 1e3:8.3f}{theirs * 1e3:13.3f}{theirs / ours:7.1f}"
            f"{target:8.1f}{nodes:11,.0f}{their_nodes:16,.0f}",
            flush=True,
        )


def compare_threads(folder: Path) -> None:
    cases = read_set(folder, "L1_R3")[:THREADED_POSITIONS]
    engines = warmed(False, 1), warmed(False, 2)
    turns = [[run_ours(engine, [case], time.perf_counter) for engine in engines] for case in cases]
    one, two = ([sum(turn[n][part] for turn in turns) for part in (0, 1)] for n in (0, 1))
    print(
        f"\nTwo threads on the first {len(cases)} of L1_R3: {one[0] / two[0]:.2f} times as fast as "
        f"one (target 1.5), with {two[1] / one[1]:.2f} times the nodes"
    )


def measure_book(clock: Callable[[], float]) -> None:
    """The positions are random, with about the 12 discs at which the book stops helping."""
    engine, seconds = timed(partial(warmed, book=True), clock)
    print(f"\nA new engine with the book is ready in {seconds:.3f} s (target 1)")
    chance, games = random.Random(1), [Game("standard")]
    while len(games) < 60:
        game = Game("standard")
        while len(game.moves) < 11 + len(games) % 3 and not game.outcome:
            game.play(chance.choice(game.legal_moves()))
        games += [] if game.outcome else [game]
    for call, target in ((engine.solve, 1), (engine.analyse, 3)):
        slowest = 0.0
        for game in games:
            engine.clear()
            slowest = max(slowest, timed(partial(call, game), clock)[1])
        print(
            f"The slowest {call.__name__} of {len(games)} takes {slowest:.2f} s (target {target})"
        )


def measure_memory() -> None:
    for rules in ("standard", "pop-out") if sys.platform == "linux" else ():
        probe = [sys.executable, "-c", MEMORY_PROBE, rules]
        subprocess.check_output(probe)  # so that nothing is left to compile
        peak, shared = (int(kb) >> 10 for kb in subprocess.check_output(probe).split())
        print(f"A process peaks at {peak} MB on {rules} (target 256); {shared} MB are shared files")


def check(folder: Path, clock: Callable[[], float]) -> None:
    engine = warmed(book=False)
    for name in SETS:
        cases = read_set(folder, name)
        seconds, nodes = run_ours(engine, cases, clock)
        mean = f"{seconds / len(cases) * 1e3:,.3f} ms and {nodes / len(cases):,.0f} nodes each"
        print(f"{name}: all {len(cases)} scores are right, at {mean}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--check", action="store_true", help="takes about ten minutes")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the samples' sizes")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    if missing := [name for name in SETS if not (arguments.folder / f"Test_{name}").is_file()]:
        parser.error(f"{arguments.folder} has no Test_{missing[0]}")
    clock = time.process_time if arguments.cpu_time else time.perf_counter
    if arguments.check:
        check(arguments.folder, clock)
        return
    compare(arguments.folder, arguments.scale, clock)
    compare_threads(arguments.folder)
    measure_book(clock)
    measure_memory()


if __name__ == "__main__":
    main()
