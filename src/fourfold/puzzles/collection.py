"""One game's puzzles, and the file that holds them.

The file is JSON lines: a heading, then a puzzle a line, numbered from 1. In a puzzle's `steps`,
each key is the plies played so far, and each value says what is proven of the moves there:

    {"p4": "right 3 2", "1 7": "loses 1 5", "*": "misses 5 4"}

That is the merit, a number of moves (see `Merit`), and the reply.
"""

import json
import math
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import date
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from fourfold.language import t
from fourfold.notation import read_rules
from fourfold.puzzles.puzzle import Goal, Judgement, Merit, Puzzle, Step
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.variants import variant_classes

FORMAT, VERSION = "fourfold-puzzles", 1
GRADES = ("easy", "medium", "hard")
MOST_PUZZLES = 10_000
DEEPEST = 20
_FOLDER = Path(__file__).parent / "data"
_LARGEST_FILE = 64 << 20


@dataclass(frozen=True)
class Recipe:
    """What to mine. Lengths and the horizon count one side's own moves."""

    seed: int = 1
    count: int = 100
    shortest: int = 2
    longest: int = 3
    horizon: int = 4  # no search goes deeper
    defences: int = 0  # so many of them; the rest are wins
    themed: int = 0  # at least so many need a pop, a power or a cleared row
    chained: int = 0  # so many more defences follow those, each against a chain of threats

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_PUZZLES:
            raise FourfoldError(f"the count runs from 1 to {MOST_PUZZLES:,}, not {self.count}")
        for name, part in (("defences", self.defences), ("themed", self.themed)):
            if not 0 <= part <= self.count:
                raise FourfoldError(f"{name} runs from 0 to the count, {self.count}, not {part}")
        if not 0 <= self.chained <= MOST_PUZZLES - self.count:
            most = MOST_PUZZLES - self.count
            raise FourfoldError(f"chained runs from 0 to {most:,}, not {self.chained}")
        if not 2 <= self.shortest <= self.longest < self.horizon <= DEEPEST:
            raise FourfoldError(
                f"it must hold that 2 <= shortest <= longest < horizon <= {DEEPEST}, "
                f"but they are {self.shortest}, {self.longest} and {self.horizon}"
            )

    @property
    def total(self) -> int:
        return self.count + self.chained

    def changed(self, **chosen: int | None) -> "Recipe":
        """With what is not None. The rest keeps in step with a new count or longest."""
        given = {name: value for name, value in chosen.items() if value is not None}
        count, longest = given.get("count", self.count), given.get("longest", self.longest)
        in_step = {
            "defences": self.defences * count // self.count,
            "themed": self.themed * count // self.count,
            "chained": self.chained if count == self.count else 0,
            "shortest": min(self.shortest, longest),
            "horizon": longest + self.horizon - self.longest,
        }
        return replace(self, **in_step | given)


@dataclass(frozen=True)
class Collection:
    rules: str
    recipe: Recipe
    puzzles: tuple[Puzzle, ...] = field(repr=False)

    def puzzle(self, number: int) -> Puzzle:
        if not 1 <= number <= len(self.puzzles):
            raise FourfoldError(
                t(
                    "there is no puzzle {number}; they run from 1 to {most}",
                    number=quoted(number),
                    most=len(self.puzzles),
                )
            )
        return self.puzzles[number - 1]

    @cached_property
    def grades(self) -> dict[int, str]:
        """By number: the third, by difficulty, that each falls in among those with its goal."""
        grades = {}
        for goal in Goal:
            ranked = sorted(
                (p.difficulty, n) for n, p in enumerate(self.puzzles, 1) if p.goal is goal
            )
            for place, (_, number) in enumerate(ranked):
                grades[number] = GRADES[place * len(GRADES) // len(ranked)]
        return dict(sorted(grades.items()))

    def numbers(self, grade: str | None = None) -> list[int]:
        wanted = grade and grade.strip().lower()
        if wanted and wanted not in GRADES:
            raise FourfoldError(f"there is no grade {quoted(grade)}; choose {', '.join(GRADES)}")
        return [number for number, own in self.grades.items() if not wanted or own == wanted]

    def following(self, start: int, count: int, grade: str | None = None) -> list[int]:
        """Up to `count` numbers of a grade, from `start` on and then from the beginning."""
        self.puzzle(start)
        return sorted(self.numbers(grade), key=lambda number: number < start)[:count]

    def daily(self, day: date) -> int:
        """Each medium and hard puzzle has its day in turn, from the last to the first."""
        numbers = [n for n, grade in self.grades.items() if grade != GRADES[0]] or self.numbers()
        return numbers[-day.toordinal() % len(numbers)]

    def __str__(self) -> str:
        heading = {"format": FORMAT, "version": VERSION, "rules": self.rules}
        lines = [heading | {"recipe": asdict(self.recipe)}, *map(_written, self.puzzles)]
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def shipped_games() -> list[str]:
    """The games that come with puzzles, in the order of the menu."""
    return [game.name for game in variant_classes() if _file_of(game.name).is_file()]


def shipped(rules: str) -> Collection:
    name = read_rules(rules).full_name
    if name not in shipped_games():
        raise FourfoldError(
            t(
                "there are no puzzles for {name}; there are for {games}",
                name=name,
                games=", ".join(shipped_games()),
            )
        )
    return _shipped(name)


def read_collection(path: str | PathLike[str]) -> Collection:
    """The puzzles in a file. Every move in it must be legal; only a search shows more."""
    collection = _read(path)
    for number, puzzle in enumerate(collection.puzzles, 1):
        try:
            puzzle.check_moves()
        except FourfoldError as error:
            raise FourfoldError(f"{path}, puzzle {number}: {error}") from None
    return collection


def _read(path: str | PathLike[str]) -> Collection:
    with open(path, "rb") as file:
        content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise FourfoldError(f"{path}: a file of puzzles takes at most {_LARGEST_FILE >> 20} MB")
    place = 1
    try:
        text = content.decode(json.detect_encoding(content))
        lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
        place, line = lines[0]
        rules, recipe = _heading(json.loads(line))
        puzzles = []
        for place, line in lines[1:]:  # noqa: B007 (the error names the place)
            puzzles.append(_puzzle(rules, json.loads(line)))
    except FourfoldError as error:
        raise FourfoldError(f"{path}, line {place}: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        cause = "this is not what `fourfold puzzles mine` writes"
        raise FourfoldError(f"{path}, line {place}: {cause}") from None
    if len(puzzles) != recipe.total:
        raise FourfoldError(f"{path} should hold {recipe.total} puzzles, but has {len(puzzles)}")
    return Collection(rules, recipe, tuple(puzzles))


def _file_of(name: str) -> Path:
    return _FOLDER / f"{name}.jsonl"


@cache
def _shipped(name: str) -> Collection:
    return _read(_file_of(name))


def _heading(heading: dict[str, Any]) -> tuple[str, Recipe]:
    if heading["format"] != FORMAT:
        raise ValueError
    version = heading["version"]
    if type(version) is not int or version < 1:
        raise FourfoldError(f"the version is a bare whole number from 1, not {quoted(version)}")
    if version > VERSION:
        raise FourfoldError(f"version {version} needs a newer Fourfold")
    recipe = Recipe(**{name: int(value) for name, value in heading["recipe"].items()})
    return read_rules(heading["rules"]).full_name, recipe


def _written(puzzle: Puzzle) -> dict[str, Any]:
    steps = {}
    for played, step in puzzle.steps.items():
        groups: dict[Judgement, list[str]] = {}
        for move, judgement in step.items():
            groups.setdefault(judgement, []).append(move)
        steps[played] = {
            " ".join(moves): " ".join([merit, str(count), *reply])
            for (merit, count, reply), moves in groups.items()
        }
    facts = {fact.name: getattr(puzzle, fact.name) for fact in fields(puzzle)}
    del facts["rules"]
    return facts | {"steps": steps}


def _puzzle(rules: str, line: dict[str, Any]) -> Puzzle:
    length, horizon = int(line["length"]), int(line["horizon"])
    steps = {played: _step(step) for played, step in line["steps"].items()}
    goal, difficulty, theme = Goal(line["goal"]), float(line["difficulty"]), str(line["theme"])
    if not (0 < length < horizon <= DEEPEST and math.isfinite(difficulty) and "" in steps):
        raise ValueError
    return Puzzle(rules, str(line["moves"]), goal, length, horizon, difficulty, theme, steps)


def _step(written: dict[str, str]) -> Step:
    step: dict[str, Judgement] = {}
    for moves, text in written.items():
        merit, count, *reply = text.split()
        step |= dict.fromkeys(moves.split(), Judgement(Merit(merit), int(count), tuple(reply)))
    return step
