"""The standings and the cross table, for paper and for spreadsheets."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from fourfold.server.tournaments.contenders import BYE, COMPUTER
from fourfold.server.tournaments.messages import Standing
from fourfold.server.tournaments.standings import sides_of
from fourfold.server.tournaments.views import Views

TIEBREAKS = {"swiss": "Buchholz", "round-robin": "Sonneborn-Berger"}
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # and their full-width forms

_Value = str | float | None


class Cell(NamedTuple):
    """One entrant's side of a pairing."""

    opponent: int  # their line in the table, from 1; or BYE or COMPUTER
    scores: list[float]  # of the games that have a result
    forfeit: bool


class Line(NamedTuple):
    number: int
    standing: Standing
    cells: list[Cell | None]


class CrossTable(NamedTuple):
    columns: list[int]  # a Swiss's rounds; in a round robin, lines and perhaps COMPUTER
    lines: list[Line]


def cross_table(views: Views) -> CrossTable:
    tournament, swiss = views.tournament, views.tournament.terms.system == "swiss"
    line_of = {standing.entrant: line for line, standing in enumerate(views.standings, 1)}
    cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    for match in tournament.matches:
        for side, opponent, scored in sides_of(match):
            line = line_of.get(opponent, opponent)
            column = match.round if swiss else line
            earlier = cells[side].get(column, Cell(line, [], False))
            counts = match.result is not None and match.basis != "unplayed"
            forfeit = earlier.forfeit or match.basis == "forfeit"
            cells[side][column] = Cell(line, earlier.scores + [scored] * counts, forfeit)
    opponents = [*line_of.values(), *[COMPUTER] * tournament.head.computer_entered]
    columns = list(range(1, tournament.head.round + 1)) if swiss else opponents
    lines = [
        Line(line, standing, [cells[standing.entrant].get(column) for column in columns])
        for line, standing in enumerate(views.standings, 1)
    ]
    return CrossTable(columns, lines)


def standings_csv(views: Views) -> str:
    heading = ["Rank", "Name", "Points", TIEBREAKS[views.tournament.terms.system], "Withdrawn"]
    rows = ([*_summary(s), "yes" if s.withdrawn else None] for s in views.standings)
    return _csv([heading, *rows])


def cross_table_csv(views: Views) -> str:
    system, table = views.tournament.terms.system, cross_table(views)
    heading: list[_Value] = ["Number", "Rank", "Name", "Points", TIEBREAKS[system]]
    for column in table.columns:
        if system == "swiss":
            heading += [f"Round {column} opponent", f"Round {column} points"]
        else:
            heading.append(f"Against {_opponent(column)}")
    rows = [heading]
    for line in table.lines:
        rows.append([line.number, *_summary(line.standing)])
        for cell in line.cells:
            if system == "swiss":
                rows[-1].append(_opponent(cell.opponent) if cell else None)
            rows[-1].append(sum(cell.scores) if cell and cell.scores else None)
    return _csv(rows)


def _summary(standing: Standing) -> list[_Value]:
    return [standing.rank, standing.name, standing.points, standing.tiebreak]


def _opponent(line: int) -> str | int:
    return {BYE: "bye", COMPUTER: "computer"}.get(line, line)


def _csv(rows: Iterable[Iterable[_Value]]) -> str:
    """It begins with a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_field, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _field(value: _Value) -> _Value:
    """A whole number without its ".0", and text that a spreadsheet won't take for a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_SIGNS) else value
    return int(value) if value is not None and value == int(value) else value
