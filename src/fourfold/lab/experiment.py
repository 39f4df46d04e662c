"""What an experiment is: numbered units of work, whose counts add up.

Each unit takes its chance from the seed and its own number alone. So the result is the same
however the units are shared out, and a run can stop after any of them.
"""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, ClassVar

import fourfold
from fourfold.game import Game, playable
from fourfold.notation import read_rules
from fourfold.records import Record
from fourfold.rules.errors import FourfoldError, quoted

Row = dict[str, Any]

MAX_SEED = (1 << 63) - 1
MAX_GAMES = 10**12


@dataclass
class Tally:
    """What some units found."""

    counts: Counter[str] = field(default_factory=Counter)
    notes: list[Row] = field(default_factory=list)
    records: list[str] = field(default_factory=list)

    def plus(self, later: "Tally") -> "Tally":
        """Records are left out: they go to disk."""
        return Tally(self.counts + later.counts, self.notes + later.notes)

    def histogram(self, name: str) -> dict[int, int]:
        """The counts named `NAME:VALUE`, by value."""
        found = ((key.rpartition(":"), count) for key, count in self.counts.items())
        return dict(sorted((int(key[2]), count) for key, count in found if key[0] == name))


class Experiment(ABC):
    """It is pickled for each task, so it holds little besides its settings."""

    name: ClassVar[str]
    unit: ClassVar[str]  # what it counts, in the plural
    libraries: ClassVar[tuple[str, ...]] = ("scipy",)  # of the `lab` extra

    units: int
    units_per_task = 1
    keeps_records = False

    def __init__(self, rules: str, seed: int, start: str | None = None, **settings: Any) -> None:
        self.version = fourfold.__version__
        self.rules = read_rules(rules).full_name
        self.seed = whole_number("the seed", seed, 0, MAX_SEED)
        self.settings = {"rules": self.rules, "seed": self.seed, **settings}
        self.start = None if start is None else playable(Game(self.rules, start=start)).start
        if self.start:
            self.settings["start"] = self.start

    @abstractmethod
    def perform(self, units: range) -> Tally: ...

    @abstractmethod
    def conclude(self, tally: Tally) -> tuple[Row, list[Row]]:
        """The summary and the table, from at least one unit."""

    def new_game(self, moves: Iterable[str] = ()) -> Game:
        return Game(self.rules, moves, start=self.start)

    def tasks(self, done: int) -> range:
        """Where each remaining task starts."""
        return range(done, self.units, self.units_per_task)

    def perform_from(self, start: int) -> tuple[int, Tally]:
        """One task: how many units are done once it is, and what it found."""
        if self.version != fourfold.__version__:  # on a cluster
            raise FourfoldError(f"a worker has Fourfold {fourfold.__version__}, not {self.version}")
        stop = min(start + self.units_per_task, self.units)
        return stop, self.perform(range(start, stop))

    def chance(self, unit: int) -> random.Random:
        return random.Random(f"{self.seed}/{unit}")

    def keep(self, tally: Tally, record: Record) -> None:
        if self.keeps_records:
            tally.records.append(str(record))


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    raise FourfoldError(f"{name} is a whole number from {least} to {most:,}, not {quoted(value)}")
