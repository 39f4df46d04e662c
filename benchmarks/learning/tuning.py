"""One temper of the search against another, with the same net and the same nodes a move.

    python -m benchmarks.learning.tuning 3,0,0                      the trusting against the wary
    python -m benchmarks.learning.tuning 3,0,0 --tempers 2,0,0 3,100,0 3,0,80

A temper is the three numbers of `fourfold.engine.search.temper`. The results are the same on any
machine. The last column is the mean of all the pairs, with its standard error.
"""

import argparse

from fourfold import Game
from fourfold.engine.net.library import weights_for
from fourfold.engine.search.temper import TRUSTING, Temper
from fourfold.training.matches import Score, Seat, play_pairs


def temper(text: str) -> Temper:
    return Temper(*map(int, text.split(",")))


def match(rules: str, challenger: Temper, holder: Temper, nodes: int, pairs: int) -> Score:
    weights = weights_for(Game(rules).variant)
    seats = Seat(weights, nodes, challenger), Seat(weights, nodes, holder)
    return Score(play_pairs(rules, *seats, range(pairs)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("holder", type=temper)
    parser.add_argument("--tempers", nargs="+", type=temper, default=[TRUSTING])
    parser.add_argument("--games", nargs="+", default=["anti", "rowtris", "five-in-a-row"])
    parser.add_argument("--pairs", type=int, default=40)
    parser.add_argument("--nodes", type=int, default=5_000)
    options = parser.parse_args()
    print(f"| temper | {' | '.join(options.games)} | all |\n|{'---|' * (len(options.games) + 2)}")
    for challenger in options.tempers:
        scores = [
            match(rules, challenger, options.holder, options.nodes, options.pairs)
            for rules in options.games
        ]
        whole = Score([pair for score in scores for pair in score.pairs])
        print(
            f"| {','.join(map(str, challenger))} | {' | '.join(f'{s.share:.0%}' for s in scores)} "
            f"| {whole.share:.1%} ± {100 * whole.standard_error:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
