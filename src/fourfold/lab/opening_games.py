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
    start: str | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """Play each opening of two plies `rounds` times, with `player` on both sides."""
    return run(Openings(rules, player, rounds, seed, start), **options)


@cache
def _two_plies(rules: str, start: str | None) -> list[tuple[Move, ...]]:
    """A first move that ends the game is an opening by itself."""
    found: list[tuple[Move, ...]] = []
    for first in Game(rules, start=start).legal_moves():
        replies = Game(rules, [first], start=start).legal_moves()
        found += [(first, reply) for reply in replies] if replies else [(first,)]
    return found


class Openings(Experiment):
    name = "openings"
    unit = "games"

    def __init__(self, rules: str, player: str, rounds: int, seed: int, start: str | None) -> None:
        self.player = read_opponent(player)
        rounds = whole_number("the number of rounds", rounds, 1, MAX_ROUNDS)
        super().__init__(rules, seed, start, player=self.player, rounds=rounds)
        self.units = rounds * len(_two_plies(self.rules, self.start))

    def perform(self, units: range) -> Tally:
        tally, starts = Tally(), _two_plies(self.rules, self.start)
        for unit in units:
            opening = starts[unit % len(starts)]
            seats = dict.fromkeys(Player, Seat(self.player, Opponent(self.player)))
            record = play_on(self.new_game(opening), seats, self.chance(unit))
            tally.counts[f"{opening[0]}:{result_of(record)}"] += 1
            self.keep(tally, record)
        return tally

    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        by_move = {
            str(move): [tally.counts[f"{move}:{result}"] for result in RESULTS]
            for move in self.new_game().legal_moves()
        }
        summary = intervals.results(*map(sum, zip(*by_move.values(), strict=True)))
        rows = [
            {"first_move": move, **intervals.results(*counts)}
            for move, counts in by_move.items()
            if any(counts)
        ]
        return summary, [*rows, {"first_move": "all", **summary}]
