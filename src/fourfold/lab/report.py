"""What an experiment found: as a table, JSON, CSV and a plot."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby
from os import PathLike
from typing import Any

from fourfold.envs.extra import need
from fourfold.lab.experiment import Row
from fourfold.saving import replacing

Path = str | PathLike[str]

_FORFEITS_SHOWN = 10
_UNSHOWN = ("boards", "player_source", "opponent_source")  # settings
_BOUNDS = ("_low", "_high")


@dataclass(frozen=True)
class Report(Mapping[str, Any]):
    """As a mapping it is its summary. A column's interval is in `_low` and `_high`."""

    experiment: str
    version: str  # of Fourfold
    settings: Row
    done: int
    total: int
    unit: str
    summary: Row
    rows: list[Row]

    __hash__ = None  # type: ignore[assignment]

    @property
    def complete(self) -> bool:
        return self.done == self.total

    def __getitem__(self, name: str) -> Any:
        return self.summary[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.summary)

    def __len__(self) -> int:
        return len(self.summary)

    def as_json(self) -> Row:
        """Flat, for scripts: the summary stands beside the rules and the seed."""
        fields = asdict(self)
        summary = fields.pop("summary")
        return {**self._origin(), "complete": self.complete, **summary, **fields}

    def csv(self) -> str:
        """The table, with the rules, seed and version on every row."""
        rows = [self._origin() | row | {"complete": self.complete} for row in self.rows]
        text = io.StringIO()
        writer = csv.DictWriter(text, list({name: None for row in rows for name in row}))
        writer.writeheader()
        writer.writerows({name: inert(value) for name, value in row.items()} for row in rows)
        return text.getvalue()

    def save_csv(self, path: Path) -> None:
        with replacing(path) as file:
            file.write(self.csv().encode(errors="backslashreplace"))

    def plot(self, path: Path | None = None) -> Any:
        """A Matplotlib figure. With a path it is saved too, in the format that the ending names."""
        need("matplotlib")
        from fourfold.lab import plots

        figure = plots.figure_of(self)
        if path is not None:
            plots.save(figure, path)
        return figure

    def __str__(self) -> str:
        shown = {name: value for name, value in self.settings.items() if name not in _UNSHOWN}
        listed = {n: ", ".join(v) if isinstance(v, list) else v for n, v in shown.items()}
        named = [f"{name.replace('_', ' ')} {value}" for name, value in listed.items()]
        lines = [f"{self.experiment}: {'; '.join(named)}; Fourfold {self.version}"]
        if not self.complete:
            lines.append(f"Unfinished: {self.done:,} of {self.total:,} {self.unit}.")
        for _, alike in groupby(self.rows, key=list):
            lines += ["", *_table(list(alike))]
        if any(name.endswith(_BOUNDS) for row in self.rows for name in row):
            lines += ["", "Intervals are 95%."]
        forfeits = self.summary.get("forfeits", [])
        for each in forfeits[:_FORFEITS_SHOWN]:
            lines.append(f"Game {each['game']} was forfeited by {each['by']}: {each['reason']}")
        if len(forfeits) > _FORFEITS_SHOWN:
            lines.append(f"The JSON lists all {len(forfeits):,} forfeits.")
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _origin(self) -> Row:
        return {
            "rules": self.settings["rules"],
            **({"start": self.settings["start"]} if "start" in self.settings else {}),
            "seed": self.settings["seed"],
            "version": self.version,
        }


def inert(value: object) -> object:
    """Text that a spreadsheet won't take for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value


def _table(rows: list[Row]) -> list[str]:
    columns = []
    for name in rows[0]:
        if name.endswith("_low"):
            stem = name.removesuffix("_low")
            columns.append(["interval", *(_interval(row, stem) for row in rows)])
        elif not name.endswith("_high"):
            columns.append([name.replace("_", " "), *(_cell(name, row[name]) for row in rows)])
    widths = [max(map(len, column)) for column in columns]
    return [
        "  ".join([cells[0].ljust(widths[0]), *map(str.rjust, cells[1:], widths[1:])]).rstrip()
        for cells in zip(*columns, strict=True)
    ]


def _interval(row: Row, name: str) -> str:
    low, high = (_cell(name, row[name + bound]) for bound in _BOUNDS)
    if low and high:
        return f"{low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else "unbounded"


def _cell(name: str, value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return format(value, "+.0f" if name == "elo" else ".3f" if "score" in name else ".4f")
    return str(value).replace("_", " ") if name == "measure" else str(value)
