"""The chance to win that is shown, against the results of games that played no part in training.

    python -m benchmarks.learning.chances
    python -m benchmarks.learning.chances --games anti --count 2000

Both players' chances in every unproven position are sorted into tenths. A cell gives the share
that were won, less the mean chance shown, in points. The target is within 7. Positions of one game
share its result, so a tenth that few games reach is left blank.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from fourfold import Game, Player
from fourfold.engine.net.chances import Chances
from fourfold.engine.net.library import weights_for
from fourfold.training.matches import Sample, play_samples
from fourfold.variants import variant_classes

FEWEST_GAMES = 50


def gaps(chances: Chances, samples: Sequence[Sample]) -> list[float | None]:
    misses, games = defaultdict(list), defaultdict(set)
    for number, sample in enumerate(samples):
        for estimate in sample.estimates:
            for player, chance in zip(Player, chances.at(estimate), strict=True):
                tenth = min(9, int(10 * chance))
                misses[tenth].append((sample.winner == player) - chance)
                games[tenth].add(number)
    return [100 * fmean(misses[t]) if len(games[t]) >= FEWEST_GAMES else None for t in range(10)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--games", nargs="+", default=[game.name for game in variant_classes()])
    parser.add_argument("--count", type=int, default=1000, help="games to play")
    options = parser.parse_args()
    print(f"| game | {' | '.join(f'{10 * t}%+' for t in range(10))} | worst |\n|{'---|' * 12}")
    for rules in options.games:
        weights = weights_for(Game(rules).variant)
        if weights and weights.chances:
            # Training draws its seeds from 62 bits, so it has met none of these.
            found = gaps(weights.chances, play_samples(weights, range(options.count)))
            cells = " | ".join("" if gap is None else f"{gap:+z.0f}" for gap in found)
            worst = max((abs(gap) for gap in found if gap is not None), default=0)
            print(f"| {rules} | {cells} | {worst:.1f} |", flush=True)


if __name__ == "__main__":
    main()
