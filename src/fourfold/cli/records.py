"""`fourfold records`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.terminal.options import ReadAsOption, record_source, warn_of_other_readings
from fourfold.cli.terminal.output import say, say_json, tell
from fourfold.cli.terminal.summaries import players, record_json
from fourfold.notation import read_rules
from fourfold.records import Record, RecordError, read_pasted, read_records, write_records
from fourfold.records.lines import read_lines
from fourfold.records.listed import listed_records
from fourfold.rules.errors import FourfoldError


def records(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="- is standard input.")],
    rules: Annotated[
        str | None, typer.Option(help="The rules of games that don't name theirs.")
    ] = None,
    read_as: ReadAsOption = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the games here; - prints them."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a game.")] = False,
) -> None:
    """List, check or join the games in record files."""
    if rules is not None:
        read_rules(rules)
    if output and as_json:
        raise FourfoldError("give --output or --json, not both")
    reading = _Reading(rules, read_as)
    if output is None:
        for record in reading.games(files):
            if as_json:
                say_json({"game": reading.number} | record_json(record))
            else:
                say(_row(reading.number, record))
    elif str(output) == "-":
        write_records(reading.games(files), sys.stdout.buffer)
    else:
        # Rewriting one of the sources without its bad games would lose them.
        in_place = output.exists() and any(
            name == "-" or os.path.samefile(name, output) for name in files
        )
        count = write_records(reading.games(files, all_or_none=in_place), output)
        tell(f"Wrote {count:,} game{'s' * (count != 1)} to {output}")
    if reading.bad:
        raise FourfoldError(f"{reading.bad:,} of {reading.total:,} games could not be read")


class _Reading:
    def __init__(self, rules: str | None, read_as: str | None) -> None:
        self._rules, self._read_as, self._name = rules, read_as, ""
        self.number = 0  # of the last game within its file
        self.total = self.bad = 0

    def games(self, files: list[str], all_or_none: bool = False) -> Iterator[Record]:
        for name in files:
            self._name, self.number = name, 0
            try:
                for record in self._read(name):
                    self.number, self.total = self.number + 1, self.total + 1
                    yield record
            except RecordError as error:
                raise FourfoldError(f"{name}: {error}") from None
        if not self.total:
            raise FourfoldError(f"there is no game in {' or '.join(files)}")
        if self.total == self.bad:
            raise FourfoldError("no game could be read")
        if self.bad and all_or_none:
            raise FourfoldError("nothing was written; mend those games, or write to a new file")

    def _read(self, name: str) -> Iterator[Record]:
        source = record_source(name)
        if self._read_as is None:
            warn_of_other_readings(name, self._rules)
        if self._read_as in (None, "moves"):
            yield from read_records(source, rules=self._rules, on_error=self._report)
        elif self._read_as == "positions":
            yield from listed_records(read_lines(source), self._rules or "pop-out", self._report)
        else:
            pasted = read_pasted(source, self._rules, self._read_as)
            yield from pasted.records
            for error in pasted.errors:
                self._report(error)

    def _report(self, error: RecordError) -> None:
        self.number, self.total, self.bad = self.number + 1, self.total + 1, self.bad + 1
        tell(f"{self._name}: {error}")


def _row(number: int, record: Record) -> str:
    game, reason = record.game, record.outcome.reason if record.outcome else "unfinished"
    facts = f"{game.rules:<13} {len(game.moves):>4} plies  {record.result:<7} {reason:<11}"
    return f"{number:>4}  {facts}  {players(record)}".rstrip()
