"""Reading records: ten times the games should cost ten times the time, and no more memory.

python -m benchmarks.records [--games N]        (Linux or macOS)
"""

import argparse
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from fourfold import Game, Record, read_records, write_records
from fourfold.variants import variant_classes


def sample() -> list[Record]:
    """Random games of every variant, with names and a comment."""
    chance, records = random.Random(1), []
    for variant in variant_classes() * 10:
        game = Game(variant.name)
        while not game.outcome:
            game.play(chance.choice(game.legal_moves()))
        records.append(Record(game, {"First": "Zo\u00eb", "Second": "Bo"}, {1: "A random move."}))
    return records


def read(path: Path) -> tuple[int, float, float]:
    """The games read, the CPU seconds, and this process's peak memory in megabytes."""
    start = time.process_time()
    games = sum(1 for _ in read_records(path))
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return games, seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1800, help="in the smaller file")
    smaller = parser.parse_args().games
    records, measured = sample(), []
    print(f"{'games':>8} {'file MB':>8} {'CPU s':>7} {'games/s':>8} {'peak MB':>8}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.txt")
        for count in (smaller, 10 * smaller):
            write_records(islice(cycle(records), count), path)
            # A child of the fork server doesn't inherit this process's peak.
            with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
                games, seconds, peak = fresh.submit(read, path).result()
            size = path.stat().st_size / (1 << 20)
            print(f"{games:8,} {size:8.1f} {seconds:7.2f} {games / seconds:8,.0f} {peak:8.1f}")
            measured.append((seconds, peak))
    (time_one, peak_one), (time_ten, peak_ten) = measured
    print(
        f"time x{time_ten / time_one:.1f} (target 10), memory x{peak_ten / peak_one:.2f} (target 1)"
    )


if __name__ == "__main__":
    main()
