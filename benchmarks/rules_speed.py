"""The speed of the rules: compiled against plain Python, and `Game` against PettingZoo.

python -m benchmarks.rules_speed        (needs the `benchmarks` extra)
"""

import random
import time
from collections.abc import Callable
from functools import partial

from fourfold import Game
from fourfold.engine.perft import perft
from fourfold.rules import ONGOING, Rules, State
from fourfold.variants import variant_classes

PLAIN_LEAVES = 100_000


def rate(work: Callable[[], int], seconds: float = 0.5) -> float:
    """What `work` counts, per second of CPU time: the best of three rounds, after a warm-up."""
    work()
    best = 0.0
    for _ in range(3):
        count, start = 0, time.process_time()
        while (spent := time.process_time() - start) < seconds:
            count += work()
        best = max(best, count / spent)
    return best


def plain_perft(rules: Rules, state: State, depth: int) -> int:
    """The compiled algorithm on the same rules, less the test for repetition."""
    moves = rules.moves(state)
    if depth == 1:
        return moves.bit_count()
    total = 0
    while moves:
        move = moves & -moves
        moves ^= move
        after = rules.play(state, move)
        if after.result == ONGOING:
            total += plain_perft(rules, after, depth - 1)
    return total


def compare_perft(name: str) -> None:
    game = Game(name)
    game.fill_setup(seed=1)
    depth = next(depth for depth in range(1, 99) if perft(game, depth) >= PLAIN_LEAVES)
    plain = rate(partial(plain_perft, game.variant.rules, game.state, depth))
    compiled = rate(partial(perft, game, depth))
    print(f"{name:22}{depth:6}{plain:14,.0f}{compiled:16,.0f}{compiled / plain:8.0f}", flush=True)


def game_plies(chance: random.Random) -> int:
    game = Game("standard")
    while not game.outcome:
        game.play(chance.choice(game.legal_moves()))
    return len(game.moves)


def pettingzoo_player() -> Callable[[], int]:
    """A function that plays a random game of `connect_four_v3`, and counts its plies."""
    from pettingzoo.classic import connect_four_v3

    table, chance = connect_four_v3.env(), random.Random(1)

    def plies() -> int:
        table.reset()
        count = 0
        while True:
            observation, _, over, _, _ = table.last()
            if over:
                return count
            table.step(chance.choice(observation["action_mask"].nonzero()[0].tolist()))
            count += 1

    return plies


def main() -> None:
    print(f"{'perft, leaves a second':22}{'depth':>6}{'plain':>14}{'compiled':>16}{'ratio':>8}")
    for name in [*(game.name for game in variant_classes()), "pop-out,size=12x9"]:
        compare_perft(name)
    print("target: 50\n\nrandom Standard games, plies a second")
    ours, theirs = rate(partial(game_plies, random.Random(1))), rate(pettingzoo_player())
    print(f"Game {ours:,.0f}, PettingZoo {theirs:,.0f}: ratio {ours / theirs:.1f}; target: 2")


if __name__ == "__main__":
    main()
