"""The proof-number search from the empty board, with no proof or book; and two workers against one.

python -m benchmarks.provers [RULES]...     processor time and nodes to the first proven win
python -m benchmarks.provers --workers      wall time of a whole proof; needs two idle cores
"""

import argparse
import time

from fourfold import Game, Limit, prove
from fourfold.engine.budget import Budget, Progress
from fourfold.engine.engine import guide_for
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.solvers.numbers.solver import ProofNumberSolver

TARGETS = {"pop-out": "1,000,000 nodes", "power-up": "10 s", "spider": "120 s", "qubic": ""}
TABLE_MB = 1024
LONG_PROOF = "spider"


def first_win(rules: str) -> None:
    game, budget = Game(rules), Budget(Limit())
    settings = Settings(book=False, table_bytes=TABLE_MB << 20, guide_for=guide_for)
    solver = ProofNumberSolver(game.variant, settings)
    solver.warm()
    start = time.process_time()
    verdict = solver.solve(game, budget)
    seconds = time.process_time() - start
    target = TARGETS.get(rules, "")
    print(f"{rules:<10}{seconds:>9.1f}{budget.nodes:>14,}{target:>17}  {verdict}", flush=True)


def whole_proof(workers: int) -> tuple[float, float]:
    """The seconds until the strategy is written, and until it is also checked."""
    start = written = time.perf_counter()

    def note_time(progress: Progress) -> None:
        nonlocal written
        if not progress.note.startswith("checked"):
            written = time.perf_counter()

    prove(Game(LONG_PROOF), table_mb=TABLE_MB, workers=workers, progress=note_time)
    return written - start, time.perf_counter() - start


def compare_workers() -> None:
    prove(Game(LONG_PROOF, "d1 a1 e1 a8"))  # so that nothing is left to compile
    for what, one, two in zip(("Found", "Checked"), whole_proof(1), whole_proof(2), strict=True):
        print(f"{what} after {one:.0f} s by one worker, {two:.0f} s by two: {one / two:.2f} times")
    print("The target is 1.6 times.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", nargs="*", default=list(TARGETS))
    parser.add_argument("--workers", action="store_true")
    arguments = parser.parse_args()
    if arguments.workers:
        compare_workers()
        return
    print(f"{'':<10}{'seconds':>9}{'nodes':>14}{'target':>17}")
    for rules in arguments.rules:
        first_win(rules)


if __name__ == "__main__":
    main()
