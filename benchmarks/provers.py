"""The proof-number search from the empty board, with no proof or book; and two workers against one.

python -m benchmarks.provers [RULES]...     processor time and nodes to the first proven win
python -m benchmarks.provers --workers      wall time to write a strategy; needs two idle cores
"""

import argparse
import time

from fourfold import Game, Limit, prove
from fourfold.engine.budget import Budget
from fourfold.engine.engine import guide_for
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.solvers.numbers.solver import ProofNumberSolver
from fourfold.proving.campaign import Campaign
from fourfold.proving.jobs import Run
from fourfold.rules import FIRST, SECOND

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


def search_and_write(workers: int) -> float:
    """Wall seconds until the strategy is written. Its check then takes one process either way."""
    run = Run(f"{workers} workers", Game(LONG_PROOF), TABLE_MB << 20, writes=True)
    budget = Budget(Limit())
    campaign = Campaign(run, (FIRST, SECOND), budget, None)
    campaign.bench.prover.forget()  # compiles, and maps the table
    start = time.perf_counter()
    assert campaign.winner(workers, None) == FIRST
    seconds = time.perf_counter() - start
    print(f"Workers: {workers}. {seconds:.0f} s, {budget.nodes:,} nodes", flush=True)
    return seconds


def compare_workers() -> None:
    prove(Game(LONG_PROOF, "d1 b1"))  # so that nothing is left to compile
    print(f"{search_and_write(1) / search_and_write(2):.2f} times as fast (target 1.6)")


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
