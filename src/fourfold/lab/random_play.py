"""`lab random`: what happens under uniformly random legal moves."""

from typing import Unpack

import numpy as np

from fourfold.lab import intervals
from fourfold.lab.experiment import MAX_GAMES, Experiment, Row, Tally, whole_number
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions, run
from fourfold.notation import read_rules
from fourfold.records import Record
from fourfold.rules import DRAW, FIRST, POP, SECOND
from fourfold.rules.common import MAX_PLIES

_HISTOGRAMS = ("plies", "pops", "result", "filled")  # in the order of `play_out`'s rows


def random_games(
    rules: str = "pop-out",
    games: int = 100_000,
    *,
    seed: int = 1,
    start: str | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """Length, pops, results and full boards, when every ply is a uniformly random legal move."""
    return run(RandomGames(rules, games, seed, start), **options)


class RandomGames(Experiment):
    name = "random"
    unit = "games"
    libraries = ()

    def __init__(self, rules: str, games: int, seed: int, start: str | None = None) -> None:
        self.units = whole_number("the number of games", games, 1, MAX_GAMES)
        super().__init__(rules, seed, start, games=self.units)

    @property
    def units_per_task(self) -> int:  # type: ignore[override]
        """Few enough that Ctrl-C, which compiled code doesn't see, is heard within a second."""
        if self.keeps_records:
            return 200
        return 10_000 if read_rules(self.rules).repeats else 100_000

    def perform(self, units: range) -> Tally:
        # Numba is slow to load, and only the workers need it.
        from fourfold.engine.compiled.states import state_rows
        from fourfold.lab.playouts import play_out

        variant = read_rules(self.rules)
        histograms = np.zeros((len(_HISTOGRAMS), MAX_PLIES + 1), np.int64)
        played = np.full((len(units) if self.keeps_records else 0, MAX_PLIES), -1, np.int16)
        play_out(
            variant.rules,
            self.new_game().state,
            variant.repeats,
            sum(move.bit for move in variant.moves if move.kind is POP),
            self.seed,
            units.start,
            len(units),
            state_rows([], spare=MAX_PLIES),
            histograms,
            played,
        )
        tally = Tally()
        for row, value in np.argwhere(histograms).tolist():
            tally.counts[f"{_HISTOGRAMS[row]}:{value}"] = int(histograms[row, value])
        for indexes in played:
            moves = [variant.move_of_bit[1 << index] for index in indexes[indexes >= 0].tolist()]
            self.keep(tally, Record(self.new_game(moves), {"First": "random", "Second": "random"}))
        return tally

    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        lengths, pops = tally.histogram("plies"), tally.histogram("pops")
        games = sum(lengths.values())
        counts = {
            "first_wins": tally.counts[f"result:{FIRST}"],
            "second_wins": tally.counts[f"result:{SECOND}"],
            "draws": tally.counts[f"result:{DRAW}"],
            "full_boards": tally.counts["filled:1"],
        }
        means = {"mean_plies": intervals.mean(lengths), "mean_pops": intervals.mean(pops)}
        shares = {name: intervals.share(count, games) for name, count in counts.items()}
        summary: Row = {"games": games} | {name: mean.value for name, mean in means.items()}
        summary |= counts
        summary["games_by_plies"] = [list(pair) for pair in lengths.items()]
        summary["games_by_pops"] = [list(pair) for pair in pops.items()]
        return summary, [
            {"measure": name, "count": counts.get(name), **estimate.columns("value")}
            for name, estimate in (means | shares).items()
        ]
