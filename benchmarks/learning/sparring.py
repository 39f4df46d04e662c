"""Hard and best against each simple plan, as the first player and as the second.

    python -m benchmarks.learning.sparring --scale 0.01
    python -m benchmarks.learning.sparring --games anti --levels hard --rounds 20

Games begin at the start, where the plans are at home. A plan still takes a win, and makes no
move that loses at once. A star marks those that training never meets. The target is 85%.
"""

import argparse
from collections import Counter
from random import Random

from benchmarks.strength import play_game, scaled_limit, share_of
from fourfold import Engine, Game, Player
from fourfold.training.plans import PLANS, TRAINED_AGAINST, planned_move, replies
from fourfold.variants import variant_classes


def spar(
    engine: Engine, rules: str, level: str, plan: str, side: Player, rounds: int, scale: float
) -> Counter[str]:
    answers, limit = replies(Game(rules).variant, plan), scaled_limit(level, scale)
    chance, results = Random(f"{rules} {plan} {side}"), Counter[str]()

    def searcher(game: Game, seed: int) -> str:
        return engine.choose(game, level, seed, limit=limit)

    def planner(game: Game, seed: int) -> str:
        return planned_move(game, answers, chance)

    for seed in range(rounds):
        start = Game(rules)
        start.fill_setup(seed)
        results[play_game(start, side, searcher, planner, seed)] += 1
    return results


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--games", nargs="+", default=[game.name for game in variant_classes()])
    parser.add_argument("--levels", nargs="+", choices=["hard", "best"], default=["hard", "best"])
    parser.add_argument("--plans", nargs="+", choices=PLANS, default=list(PLANS))
    parser.add_argument("--rounds", type=int, default=10, help="games from each side")
    parser.add_argument(
        "--scale", type=float, default=1.0, help="multiplies hard's nodes and best's seconds"
    )
    options = parser.parse_args()
    titles = [plan + "*" * (plan not in TRAINED_AGAINST) for plan in options.plans]
    print(f"| game | level | {' | '.join(titles)} |\n|---|---|{'---|' * len(titles)}")
    engine, rounds, scale = Engine(), options.rounds, options.scale
    for rules in options.games:
        for level in options.levels:
            engine.warm(Game(rules), level)
            cells = (
                ", ".join(
                    f"{share_of(spar(engine, rules, level, plan, side, rounds, scale)):.0%}"
                    for side in Player
                )
                for plan in options.plans
            )
            print(f"| {rules} | {level} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
