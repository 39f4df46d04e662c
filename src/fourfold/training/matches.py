"""Games between evaluations, at equal nodes: to choose the better, and to learn a net's chances."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from fourfold.engine.budget import Budget
from fourfold.engine.levels import BEST_NOISE
from fourfold.engine.limit import Limit
from fourfold.engine.net.weights import Weights
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.search.searcher import Root, Searcher
from fourfold.engine.verdict import CHANCE_NODES
from fourfold.game import Game
from fourfold.rules import Player

_TABLE_BYTES = 1 << 16
_MATCH_OPENINGS = range(2, 7)  # random plies
_SAMPLE_OPENINGS = range(13)


class Score(NamedTuple):
    """The challenger's points in each pair of games, from 0 to 1."""

    pairs: Sequence[float]

    @property
    def share(self) -> float:
        return fmean(self.pairs)

    @property
    def is_better(self) -> bool:
        """Whether it leads by more than its standard error."""
        return self.share - pstdev(self.pairs) / math.sqrt(len(self.pairs)) > 0.5


class Sample(NamedTuple):
    """A game's estimates, one for each position that had no proof, and how it ended."""

    estimates: list[float]
    winner: Player | None


def opening(rules: str, seed: int, lengths: Sequence[int]) -> Game:
    """A game after its set-up and a few random plies, stopping short of any that would end it."""
    game, chance = Game(rules), Random(seed)
    game.fill_setup(seed)
    for _ in range(chance.choice(lengths)):
        game.play(chance.choice(game.legal_moves()))
        if game.outcome:
            game.undo()
    return game


def play_pairs(challenger: Weights, holder: Weights | None, seeds: Sequence[int]) -> list[float]:
    """Two games from each seed's opening, with the sides swapped."""
    searcher, points = Searcher(_TABLE_BYTES), []
    for seed in seeds:
        start, total = opening(challenger.rules, seed, _MATCH_OPENINGS), 0.0
        for side in Player:
            seats = {side: challenger, side.opponent: holder}
            winner = _play_out(start.copy(), seats, searcher, seed).winner
            total += 0.5 if winner is None else winner == side
        points.append(total / 2)
    return points


def play_samples(weights: Weights, seeds: Sequence[int]) -> list[Sample]:
    """Games of a net against itself, at the strength that its chances refer to."""
    searcher, seats = Searcher(_TABLE_BYTES), dict.fromkeys(Player, weights)
    games = ((opening(weights.rules, seed, _SAMPLE_OPENINGS), seed) for seed in seeds)
    return [_play_out(game, dict(seats), searcher, seed) for game, seed in games]


def _play_out(
    game: Game, seats: dict[Player, Weights | None], searcher: Searcher, seed: int
) -> Sample:
    estimates, limit = [], Limit(nodes=CHANCE_NODES)
    while side := game.turn:
        searcher.table.forget()
        searcher.begin(game.variant)
        root = Root(game, BEST_NOISE, seed, seats[side])
        verdict = Deepening(searcher, root).run(Budget(limit))
        if verdict.estimate is not None:
            estimates.append(verdict.estimate)
        game.play(verdict.line[0])
    return Sample(estimates, game.outcome.winner if game.outcome else None)
