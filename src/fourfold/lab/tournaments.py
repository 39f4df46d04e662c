"""`lab tournament`: a round robin, in which every two players play a match."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations, groupby, islice
from typing import Unpack

from fourfold.lab.experiment import Experiment, Row, Tally
from fourfold.lab.matches import Match
from fourfold.lab.players import Contestant, Entrant, told_apart
from fourfold.lab.ratings import ratings
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions, run
from fourfold.rules.errors import FourfoldError

MAX_PLAYERS = 64


def tournament(
    rules: str,
    players: Iterable[Entrant] | Mapping[str, Entrant],
    *,
    pairs: int = 10,
    opening_plies: int = 2,
    move_seconds: float = 10,
    seed: int = 1,
    start: str | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """Each player's score and rating. The players are as in `match`; a mapping names them."""
    given = players.items() if isinstance(players, Mapping) else players
    entrants = [] if isinstance(given, str) else list(islice(given, MAX_PLAYERS + 1))
    if not 2 <= len(entrants) <= MAX_PLAYERS:
        raise FourfoldError(f"a tournament takes a list of 2 to {MAX_PLAYERS} players")
    contestants = told_apart([Contestant.of(entrant) for entrant in entrants])  # type: ignore[arg-type]
    matches = {
        (a, b): Match(
            rules, (contestants[a], contestants[b]), pairs, opening_plies, move_seconds, seed, start
        )
        for a, b in combinations(range(len(contestants)), 2)
    }
    return run(Tournament(contestants, matches), **options)


class Tournament(Experiment):
    """The matches follow each other, and all play the same openings."""

    name = "tournament"
    unit = "pairs"

    def __init__(
        self, contestants: list[Contestant], matches: dict[tuple[int, int], Match]
    ) -> None:
        self.names, self.matches = [contestant.name for contestant in contestants], matches
        first = matches[0, 1]
        self.pairs, self.units = first.units, first.units * len(matches)
        self.units_per_task = max(match.units_per_task for match in matches.values())
        super().__init__(
            first.rules,
            first.seed,
            first.start,
            players=self.names,
            **{name: first.settings[name] for name in ("pairs", "opening_plies", "move_seconds")},
            player_source=[contestant.fingerprint for contestant in contestants],
        )

    def perform(self, units: range) -> Tally:
        tally, matches = Tally(), list(self.matches.items())
        for index, alike in groupby(units, lambda unit: unit // self.pairs):
            (a, b), match = matches[index]
            match.keeps_records = self.keeps_records
            pairs = [unit % self.pairs for unit in alike]
            found = match.perform(range(pairs[0], pairs[-1] + 1))
            tally.counts.update({f"{a}-{b} {key}": count for key, count in found.counts.items()})
            earlier = 2 * self.pairs * index
            tally.notes += [note | {"game": earlier + note["game"]} for note in found.notes]
            tally.records += found.records
        return tally

    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        results = [Counter[str]() for _ in self.names]
        meetings = []
        for a, b in self.matches:
            wins, draws, losses = (tally.counts[f"{a}-{b} game:{points}"] for points in (2, 1, 0))
            results[a].update(wins=wins, draws=draws, losses=losses)
            results[b].update(wins=losses, draws=draws, losses=wins)
            names = {"player": self.names[a], "opponent": self.names[b]}
            meetings.append(names | {"wins": wins, "draws": draws, "losses": losses})
        rated = ratings(
            len(self.names), {(a, b): tally.histogram(f"{a}-{b} pair") for a, b in self.matches}
        )
        standings: list[Row] = [
            {
                "player": name,
                "games": counts.total(),
                **counts,
                "score": (counts["wins"] + counts["draws"] / 2) / counts.total(),
                **rating.columns("elo"),
            }
            for name, counts, rating in zip(self.names, results, rated, strict=True)
            if counts.total()
        ]
        standings.sort(key=lambda row: -row["elo"])
        games = sum(row["games"] for row in standings) // 2
        summary = {"games": games, "standings": standings, "matches": meetings}
        return summary | {"forfeits": tally.notes}, standings
