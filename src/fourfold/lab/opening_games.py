"""`lab openings`: every first move against every reply."""

from functools import cache
from typing import Unpack

from fourfold.envs.opponents import Opponent, read_opponent
from fourfold.game import Game
from fourfold.lab import intervals
from fourfold.lab.experiment import Experiment, Row, Tally, whole_number
from fourfold.lab.players import RESULTS, Seat, play_on, result_of
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions, run
from fourfold.rules import Move, Player

MAX_ROUNDS = 1_000_000


def openings(
    rules: str = "pop-out",
    player: str = "medium",
    *,
    rounds: int = 1,
    seed: int = 1,
    **options: Unpack[RunOptions],
) -> Report:
    """Play each opening of two plies `rounds` times, with `player` on both sides."""
    return run(Openings(rules, player, rounds, seed), **options)


@cache
def _two_plies(rules: str) -> list[tuple[Move, Move]]:
    firsts = Game(rules).legal_moves()
    return [(first, reply) for first in firsts for reply in Game(rules, [first]).legal_moves()]


class Openings(Experiment):
    name = "openings"
    unit = "games"

    def __init__(self, rules: str, player: str, rounds: int, seed: int) -> None:
        self.player = read_opponent(player)
        rounds = whole_number("the number of rounds", rounds, 1, MAX_ROUNDS)
        super().__init__(rules, seed, player=self.player, rounds=rounds)
        self.units = rounds * len(_two_plies(self.rules))

    def perform(self, units: range) -> Tally:
        tally, starts = Tally(), _two_plies(self.rules)
        for unit in units:
            opening = starts[unit % len(starts)]
            seats = dict.fromkeys(Player, Seat(self.player, Opponent(self.player)))
            record = play_on(Game(self.rules, opening), seats, self.chance(unit))
            tally.counts[f"{opening[0]}:{result_of(record)}"] += 1
            self.keep(tally, record)
        return tally

    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        by_move = {
            str(move): [tally.counts[f"{move}:{result}"] for result in RESULTS]
            for move in Game(self.rules).legal_moves()
        }
        summary = intervals.results(*map(sum, zip(*by_move.values(), strict=True)))
        rows = [
            {"first_move": move, **intervals.results(*counts)}
            for move, counts in by_move.items()
            if any(counts)
        ]
        return summary, [*rows, {"first_move": "all", **summary}]
