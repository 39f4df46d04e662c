"""`lab match`: two players, in pairs of games from one opening with sides swapped."""

import random
from typing import Unpack

from fourfold.game import Game
from fourfold.lab import intervals
from fourfold.lab.experiment import MAX_GAMES, Experiment, Row, Tally, whole_number
from fourfold.lab.players import Contestant, Entrant, Seat, play_on, result_of, told_apart
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions, run
from fourfold.records import Record
from fourfold.rules import Player
from fourfold.ugi.program import checked_seconds

MAX_OPENING_PLIES = 12
_PAIRS_PER_LOAD = 5  # a user's function may be slow to load


def match(
    rules: str,
    player: Entrant,
    opponent: Entrant,
    *,
    pairs: int = 20,
    opening_plies: int = 2,
    move_seconds: float = 10,
    seed: int = 1,
    start: str | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """The score and Elo of `player` against `opponent`.

    A function takes a `Game` and returns a move. If it raises, dies, plays illegally or takes
    more than `move_seconds`, it loses that game, and the match goes on. So does a program
    given as "ugi:COMMAND". A pair such as `("new", function)` names its player.
    """
    ours, theirs = Contestant.of(player), Contestant.of(opponent)
    if ours != theirs:
        ours, theirs = told_apart([ours, theirs])
    settings = pairs, opening_plies, move_seconds, seed, start
    return run(Match(rules, (ours, theirs), *settings), **options)


class Match(Experiment):
    name = "match"
    unit = "pairs"

    def __init__(
        self,
        rules: str,
        contestants: tuple[Contestant, Contestant],
        pairs: int,
        opening_plies: int,
        move_seconds: float,
        seed: int,
        start: str | None = None,
    ) -> None:
        self.contestants = contestants
        self.units = whole_number("the number of pairs", pairs, 1, MAX_GAMES)
        self.opening_plies = whole_number(
            "an opening's length", opening_plies, 0, MAX_OPENING_PLIES
        )
        self.move_seconds = checked_seconds(move_seconds)
        super().__init__(
            rules,
            seed,
            start,
            player=contestants[0].name,
            opponent=contestants[1].name,
            pairs=self.units,
            opening_plies=self.opening_plies,
            move_seconds=self.move_seconds,
        )
        for role, contestant in zip(("player", "opponent"), contestants, strict=True):
            if not contestant.built_in:
                self.units_per_task = _PAIRS_PER_LOAD
            if contestant.fingerprint:
                self.settings[f"{role}_source"] = contestant.fingerprint

    def perform(self, units: range) -> Tally:
        tally, (player, opponent) = Tally(), self.contestants
        with player.seated(self.move_seconds) as ours, opponent.seated(self.move_seconds) as theirs:
            for pair in units:
                chance = self.chance(pair)
                opening, points = self._opening(chance), 0
                for number, side in enumerate(Player, 2 * pair + 1):
                    seats = {
                        side: Seat(player.name, ours),
                        side.opponent: Seat(opponent.name, theirs),
                    }
                    record = play_on(opening.copy(), dict(sorted(seats.items())), chance)
                    points += self._count(tally, record, side, number)
                tally.counts[f"pair:{points}"] += 1
        return tally

    def _count(self, tally: Tally, record: Record, side: Player, number: int) -> int:
        """Returns the player's half-points."""
        points = {side: 2, "draw": 1, side.opponent: 0}[result_of(record)]
        tally.counts[f"game:{points}"] += 1
        if reason := record.tags.get("Forfeit"):
            loser = self.contestants[points // 2].name
            tally.notes.append(
                {"game": number, "by": loser, "reason": reason, "moves": record.game.notation}
            )
        self.keep(tally, record)
        return points

    def _opening(self, chance: random.Random) -> Game:
        """Any set-up, then random plies. One that would end the game is left out."""
        game = self.new_game()
        game.fill_setup(chance.getrandbits(31))
        for _ in range(self.opening_plies):
            game.play(chance.choice(game.legal_moves()))
            if game.outcome:
                game.undo()
        return game

    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        pairs = tally.histogram("pair")
        score = intervals.score(pairs, 4)  # a pair's games share an opening, so it is one sample
        wins, draws, losses = (tally.counts[f"game:{points}"] for points in (2, 1, 0))
        row = {"games": wins + draws + losses, "wins": wins, "draws": draws, "losses": losses}
        summary = row | score.columns("score") | intervals.elo(score).columns("elo")
        return summary | {
            "pairs_by_points": [[points / 2, pairs.get(points, 0)] for points in range(5)],
            "forfeits": tally.notes,
        }, [{"player": self.contestants[0].name, "opponent": self.contestants[1].name, **summary}]
