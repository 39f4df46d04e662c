"""Labelling: the winners of 8-ply Standard positions against BitBully, and ten times the lines.

python -m benchmarks.labelling [--lines N]        (Linux or macOS; needs `bitbully`)

Both sides go from a file of moves to a CSV file, in one process, with the 8-ply book loaded.
"""

import argparse
import csv
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from fourfold import Game, lab

Labeller = Callable[[Path, Path], None]


def sample(count: int) -> list[str]:
    chance, lines = random.Random(1), list[str]()
    while len(lines) < count:
        game = Game("standard")
        while len(game.moves) < 8 and not game.outcome:
            game.play(chance.choice(game.legal_moves()))
        if not game.outcome:
            lines.append("".join(game.moves))
    return lines


def ours() -> Labeller:
    def label(source: Path, output: Path) -> None:
        lab.label("standard", source, output, values="winner", workers=1)

    return label


def bitbully() -> Labeller:
    from bitbully import bitbully_core
    from bitbully_databases import BitBullyDatabases  # type: ignore[import-untyped]

    solver = bitbully_core.BitBullyCore(BitBullyDatabases.get_database_path("8-ply"))
    from_zero = str.maketrans("1234567", "0123456")

    def label(source: Path, output: Path) -> None:
        with source.open() as lines, output.open("w") as rows:
            rows.write("input,result\n")
            for line in map(str.strip, lines):
                board = bitbully_core.BoardCore()
                board.play(line.translate(from_zero))
                score = solver.mtdf(board, 0)
                rows.write(f"{line},{'win' if score > 0 else 'loss' if score else 'draw'}\n")

    return label


def measure(make: Callable[[], Labeller], source: Path, output: Path) -> tuple[float, float]:
    """The CPU seconds once a first line is done, and this process's peak memory in megabytes."""
    label, first = make(), source.with_name("first.txt")
    first.write_text("44444433\n")
    label(first, output)
    start = time.process_time()
    label(source, output)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def results(path: Path) -> list[str]:
    with path.open() as file:
        return [row["result"] for row in csv.DictReader(file)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=200_000, help="in the smaller file")
    count = parser.parse_args().lines
    lines, measured = sample(min(count, 20_000)), []
    print(f"{'':8} {'lines':>10} {'CPU s':>7} {'lines/s':>10} {'peak MB':>8}")
    with tempfile.TemporaryDirectory() as folder:
        source, outputs = Path(folder, "lines.txt"), [Path(folder, f"{n}.csv") for n in range(3)]
        runs = (bitbully, count), (ours, count), (ours, 10 * count)
        for (make, size), output in zip(runs, outputs, strict=True):
            with source.open("w") as file:
                file.writelines(f"{line}\n" for line in islice(cycle(lines), size))
            # A child of the fork server doesn't inherit this process's peak.
            with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
                seconds, peak = fresh.submit(measure, make, source, output).result()
            print(
                f"{make.__name__:8} {size:10,} {seconds:7.2f} {size / seconds:10,.0f} {peak:8.1f}"
            )
            measured.append((seconds, peak))
        differing = sum(a != b for a, b in zip(*map(results, outputs[:2]), strict=True))
    (theirs, _), (one, peak_one), (ten, peak_ten) = measured
    print(f"{theirs / one:.1f} times as fast as BitBully (target 2); {differing} results differ")
    print(f"time x{ten / one:.1f} (target 10), memory x{peak_ten / peak_one:.2f} (target 1)")


if __name__ == "__main__":
    main()
