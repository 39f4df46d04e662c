"""Games between evaluations, by nodes: to choose the better, and to learn a net's chances."""

import math
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from fourfold.engine.budget import Budget
from fourfold.engine.levels import BEST_NOISE
from fourfold.engine.limit import Limit
from fourfold.engine.net.weights import Weights
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.search.searcher import Root, Searcher
from fourfold.engine.search.temper import Temper
from fourfold.engine.verdict import CHANCE_NODES
from fourfold.game import Game
from fourfold.rules import Player

_TABLE_BYTES = 1 << 20
_MATCH_OPENINGS = range(2, 7)  # random plies
_SAMPLE_OPENINGS = range(13)


class Seat(NamedTuple):
    """A player in a match. With no weights it uses the hand-written evaluation."""

    weights: Weights | None
    nodes: int  # a move
    temper: Temper | None = None


class Score(NamedTuple):
    """The challenger's points in each pair of games, from 0 to 1."""

    pairs: Sequence[float]

    @property
    def share(self) -> float:
        return fmean(self.pairs)

    @property
    def standard_error(self) -> float:
        return pstdev(self.pairs) / math.sqrt(len(self.pairs))

    @property
    def is_better(self) -> bool:
        """Whether it leads by more than its standard error."""
        return self.share - self.standard_error > 0.5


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


def play_pairs(rules: str, challenger: Seat, holder: Seat, seeds: Sequence[int]) -> list[float]:
    """Two games from each seed's opening, with the sides swapped."""
    searcher, points = Searcher(_TABLE_BYTES), []
    for seed in seeds:
        start, total = opening(rules, seed, _MATCH_OPENINGS), 0.0
        for side in Player:
            seats = {side: challenger, side.opponent: holder}
            winner = _play_out(start.copy(), seats, searcher, seed).winner
            total += 0.5 if winner is None else winner == side
        points.append(total / 2)
    return points


def play_samples(weights: Weights, seeds: Sequence[int]) -> list[Sample]:
    """Games of a net against itself, at the strength that its chances refer to."""
    searcher, seats = Searcher(_TABLE_BYTES), dict.fromkeys(Player, Seat(weights, CHANCE_NODES))
    games = ((opening(weights.rules, seed, _SAMPLE_OPENINGS), seed) for seed in seeds)
    return [_play_out(game, seats, searcher, seed) for game, seed in games]


def _play_out(game: Game, seats: Mapping[Player, Seat], searcher: Searcher, seed: int) -> Sample:
    """Play on until the game ends, or a search proves how it will."""
    estimates: list[float] = []
    while side := game.turn:
        weights, nodes, temper = seats[side]
        searcher.table.forget()
        searcher.begin(game.variant, nodes)
        search = Deepening(searcher, Root(game, BEST_NOISE, seed, weights, temper))
        budget = Budget(Limit(nodes=nodes))
        while not (search.proven or search.done or budget.spent):
            search.step(budget)
        verdict = search.verdict()
        if verdict.estimate is None:
            return Sample(estimates, verdict.winner)
        estimates.append(verdict.estimate)
        game.play(verdict.line[0])
    return Sample(estimates, game.outcome.winner if game.outcome else None)
