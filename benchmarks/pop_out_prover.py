"""Pop Out from the empty board: our prover, and Pekkala's on the rule that it knows.

python -m benchmarks.pop_out_prover [PEER_COMMAND...]

The peer is the console program of github.com/jpekkala/thesis, built with optimisation. Its time is
the one that it reports, which leaves out setting up its table.
"""

import re
import subprocess
import sys
import time
from statistics import median

from fourfold import Engine, Game, Limit

POPPER = "pop-out,double-four=popper"
ROUNDS = 3


def ours(rules: str) -> tuple[float, int, str]:
    """CPU seconds, nodes and the result, with no book and an empty table."""
    game, engine = Game(rules), Engine(book=False)
    engine.solve(Game(rules, "3 3 4 4"))  # loads the compiled code
    engine.clear()
    start = time.process_time()
    verdict = engine.solve(game, Limit())
    return time.process_time() - start, verdict.nodes, str(verdict)


def peer(command: list[str]) -> tuple[float, int, str]:
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.search(r"Result: (\w+) in ([\d.]+), (\d+) nodes", output)
    if not found:
        sys.exit(f"The peer printed no result:\n{output}")
    return float(found[2]), int(found[3]), found[1].lower()


def report(name: str, runs: list[tuple[float, int, str]]) -> float:
    seconds, (_, nodes, result) = median(run[0] for run in runs), runs[0]
    print(f"{name:<24}{seconds:>8.2f}{nodes:>13,}  {result}", flush=True)
    return seconds


def main(command: list[str]) -> None:
    print(f"{'':<24}{'seconds':>8}{'nodes':>13}")
    report("Fourfold, default rule", [ours("pop-out")])
    rounds = [(ours(POPPER), peer(command) if command else None) for _ in range(ROUNDS)]
    our_seconds = report("Fourfold, popper rule", [run for run, _ in rounds])
    if command:
        peer_seconds = report("Pekkala, popper rule", [run for _, run in rounds if run])
        print(f"{peer_seconds / our_seconds:.1f} times as fast (target: 3)")


if __name__ == "__main__":
    main(sys.argv[1:])
