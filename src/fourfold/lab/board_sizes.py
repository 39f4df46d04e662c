"""`lab sizes`: the result on each board, proven where search reaches and sampled elsewhere."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, product
from typing import Unpack

from fourfold.engine.limit import Limit
from fourfold.envs.opponents import Opponent, read_opponent
from fourfold.game import Game
from fourfold.lab import intervals
from fourfold.lab.experiment import MAX_GAMES, Experiment, Row, Tally, whole_number
from fourfold.lab.players import RESULTS, Seat, play_on, result_of
from fourfold.lab.report import Report
from fourfold.lab.running import RunOptions, run
from fourfold.notation import read_rules
from fourfold.rules import Player, Variant
from fourfold.rules.errors import FourfoldError, RulesError
from fourfold.rules.options import LINES, SIDES

MAX_NODES = 10**15


def sizes(
    rules: str = "pop-out",
    boards: Iterable[str] | None = None,
    *,
    widths: Iterable[int] | None = None,
    heights: Iterable[int] | None = None,
    lines: Iterable[int] | None = None,
    nodes: int = 5_000_000,
    player: str = "medium",
    games: int = 50,
    seed: int = 1,
    **options: Unpack[RunOptions],
) -> Report:
    """Search each board for `nodes`; if that proves nothing, `player` plays itself for `games`.

    `boards` are sizes, such as "5x4". Without them, every width goes with every height; those run
    by default from 4 to the game's own. The line is by default the game's own.
    """
    variant = read_rules(rules)
    if boards is None:
        wanted = _spanned(variant, widths, heights)
    elif widths is None and heights is None:
        wanted = _listed(variant, boards)
    else:
        raise FourfoldError("give boards, or widths and heights, but not both")
    return run(
        Sizes(rules, _allowed(variant, wanted, lines), nodes, player, games, seed), **options
    )


def _spanned(
    variant: Variant, widths: Iterable[int] | None, heights: Iterable[int] | None
) -> list[str]:
    if "size" not in variant.settings and widths is None and heights is None:
        return []
    across = _numbers("a width", widths, SIDES) or range(SIDES[0], variant.geometry.width + 1)
    up = _numbers("a height", heights, SIDES) or range(SIDES[0], variant.geometry.height + 1)
    return [f"{width}x{height}" for width, height in product(across, up)]


def _listed(variant: Variant, boards: Iterable[str]) -> list[str]:
    """A size that was asked for by name is refused, not passed over, if the game has none such."""
    named = boards.replace(",", " ").split() if isinstance(boards, str) else islice(boards, 100)
    read = (read_rules(f"{variant.name},size={board}").settings["size"] for board in named)
    if not (listed := list(dict.fromkeys(read))):
        raise FourfoldError("name at least one board, such as 5x4")
    return listed


def _allowed(variant: Variant, wanted: list[str], lines: Iterable[int] | None) -> list[str]:
    """The full name of each combination of size and line that the game allows."""
    values = {"size": wanted, "line": list(map(str, _numbers("a line", lines, LINES)))}
    changes = [[(name, value) for value in each] for name, each in values.items() if each]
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
    if given is None:
        return []
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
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
        seats = dict.fromkeys(Player, Seat(self.player, Opponent(self.player)))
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
