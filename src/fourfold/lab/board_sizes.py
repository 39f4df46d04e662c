"""`lab sizes`: the result on each board, proven where search reaches and sampled elsewhere."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, product
from typing import Unpack

from fourfold.engine.limit import Limit
from fourfold.envs.opponents import opponent_named, read_opponent
from fourfold.game import Game
from fourfold.lab import intervals
from fourfold.lab.experiment import MAX_GAMES, Experiment, Row, Tally, whole_number
from fourfold.lab.players import RESULTS, Seat, play_on, result_of
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions, run
from fourfold.notation import read_rules
from fourfold.rules import Player
from fourfold.rules.errors import RulesError
from fourfold.rules.options import LINES, SIDES

MAX_NODES = 10**15


def sizes(
    rules: str = "pop-out",
    widths: Iterable[int] | None = None,
    heights: Iterable[int] | None = None,
    lines: Iterable[int] | None = None,
    *,
    nodes: int = 2_000_000,
    player: str = "medium",
    games: int = 50,
    seed: int = 1,
    **options: Unpack[RunOptions],
) -> Report:
    """Search each board for `nodes`; if that proves nothing, `player` plays itself for `games`.

    Widths and heights run by default from 4 to the game's own, and the line is the game's own.
    """
    boards = _boards(rules, widths, heights, lines)
    return run(Sizes(rules, boards, nodes, player, games, seed), **options)


def _boards(
    rules: str,
    widths: Iterable[int] | None,
    heights: Iterable[int] | None,
    lines: Iterable[int] | None,
) -> list[str]:
    """The full name of each combination that the game allows."""
    variant = read_rules(rules)
    geometry, changes = variant.geometry, []
    if "size" in variant.settings or widths is not None or heights is not None:
        across = _numbers("a width", widths, SIDES) or range(SIDES[0], geometry.width + 1)
        up = _numbers("a height", heights, SIDES) or range(SIDES[0], geometry.height + 1)
        changes.append([("size", f"{width}x{height}") for width, height in product(across, up)])
    if chosen := _numbers("a line", lines, LINES):
        changes.append([("line", str(line)) for line in chosen])
    boards, refusals = [], []
    for change in product(*changes):
        settings = (f"{name}={value}" for name, value in (variant.settings | dict(change)).items())
        try:
            boards.append(read_rules(",".join([variant.name, *settings])).full_name)
        except RulesError as refusal:
            refusals.append(refusal)
    if not boards:
        raise refusals[0]
    return boards


def _numbers(name: str, given: Iterable[int] | None, allowed: range) -> list[int]:
    listed = () if given is None else given if isinstance(given, Iterable) else [given]
    return sorted({whole_number(name, n, allowed[0], allowed[-1]) for n in islice(listed, 100)})


class Sizes(Experiment):
    name = "sizes"
    unit = "boards"

    def __init__(
        self, rules: str, boards: list[str], nodes: int, player: str, games: int, seed: int
    ) -> None:
        self.boards, self.units = boards, len(boards)
        self.nodes = whole_number("the number of nodes", nodes, 1, MAX_NODES)
        self.player = read_opponent(player)
        self.games = whole_number("the number of games", games, 1, MAX_GAMES)
        super().__init__(
            rules,
            seed,
            boards=boards,
            nodes=self.nodes,
            player=self.player,
            games_per_board=self.games,
        )

    def perform(self, units: range) -> Tally:
        from fourfold.engine.engine import Engine

        tally = Tally()
        for unit in units:
            game = Game(self.boards[unit])
            geometry = game.variant.geometry
            row: Row = {"width": geometry.width, "height": geometry.height, "line": geometry.line}
            verdict = Engine().solve(game, Limit(nodes=self.nodes))
            if verdict.proven:
                row |= {"result": str(verdict.winner or "draw"), "plies": verdict.plies}
                row["exact"] = verdict.exact if verdict.winner else None
            else:
                row |= self._sample(game, tally, unit)
            tally.notes.append({"basis": "proven" if verdict.proven else "sampled", **row})
        return tally

    def _sample(self, start: Game, tally: Tally, unit: int) -> Row:
        seats = dict.fromkeys(Player, Seat(self.player, opponent_named(self.player)))
        chance, results = self.chance(unit), Counter[str]()
        for _ in range(self.games):
            game = start.copy()
            game.fill_setup(chance.getrandbits(31))
            record = play_on(game, seats, chance)
            results[result_of(record)] += 1
            self.keep(tally, record)
        return intervals.results(*(results[result] for result in RESULTS))

    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        bases = Counter(row["basis"] for row in tally.notes)
        summary = {"proven": bases["proven"], "sampled": bases["sampled"]}
        return summary, sorted(tally.notes, key=lambda row: row["basis"])
