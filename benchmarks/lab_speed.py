"""The lab and the batched environment, against OpenSpiel and PettingZoo and against themselves.

python -m benchmarks.lab_speed        (needs the `benchmarks` extra, and two idle cores)
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np
import pyspiel

from benchmarks.rules_speed import pettingzoo_player, rate
from fourfold import lab
from fourfold.envs import BatchEnv

BATCH = 4096
GAMES = 5_000_000


def openspiel_player() -> Callable[[], int]:
    rules, chance = pyspiel.load_game("connect_four"), random.Random(1)

    def one_game() -> int:
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        return 1

    return one_game


def batch_player() -> Callable[[], int]:
    """Like PettingZoo's, it pays for its observations and for choosing at random."""
    env, chance = BatchEnv("standard", BATCH), np.random.default_rng(1)
    step = env.reset()

    def one_step() -> int:
        nonlocal step
        step = env.step((step.action_mask * (1 + chance.random(step.action_mask.shape))).argmax(1))
        return BATCH

    return one_step


def whole_command(games: int, workers: int) -> tuple[float, float]:
    """Wall-clock seconds and peak MB of `fourfold lab random`, start-up included."""
    words = f"-m fourfold lab random standard --games {games} --workers {workers}".split()
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("fourfold lab random failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def row(what: str, ours: float, other: float, target: str) -> None:
    numbers = "".join(f"{x:14,.{0 if x > 100 else 1}f}" for x in (ours, other))
    print(f"{what:54}{numbers}{ours / other:8.2f}  {target}", flush=True)


def main() -> None:
    # First, while this process is small: a child's peak memory starts from its parent's.
    whole_command(1, workers=1)  # compiles
    idle, _ = whole_command(1, workers=1)
    few, few_mb = whole_command(GAMES, workers=1)
    many, many_mb = whole_command(10 * GAMES, workers=1)
    shared, _ = whole_command(10 * GAMES, workers=2)
    print(f"{'':54}{'this':>14}{'against':>14}{'ratio':>8}  target")
    row(f"seconds for {10 * GAMES:,} games: one worker, two", many, shared, "1.7")
    row("seconds less start-up: ten times the games", many - idle, few - idle, "10")
    row("peak MB: ten times the games", many_mb, few_mb, "1")
    games = rate(lambda: lab.random_games("standard", 500_000, workers=1).done)
    row("random games a second, against OpenSpiel", games, rate(openspiel_player()), "20")
    steps = rate(batch_player())
    row("batched steps a second, against PettingZoo", steps, rate(pettingzoo_player()), "100")


if __name__ == "__main__":
    main()
