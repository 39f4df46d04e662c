"""A run's folder. `run.json` is all that is needed to read the result, or to go on.

run.json      the report so far, and the counts behind it
games.txt     the games as records, if they are saved
table.csv, plot.svg, and the positions as *.npy
"""

import json
import os
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from fourfold.lab.experiment import Tally
from fourfold.lab.report import Report
from fourfold.rules.errors import FourfoldError

FORMAT = "fourfold lab run"
FORMAT_VERSION = 1
RUN_FILE, GAMES_FILE = "run.json", "games.txt"


class Progress(NamedTuple):
    """`record_bytes` is how much of the games' file belongs to the units done; None if unsaved."""

    done: int
    tally: Tally
    record_bytes: int | None


def load(folder: str | os.PathLike[str]) -> Report:
    """The report of a stored run, finished or not."""
    return read_run(Path(folder))[0]


def read_run(folder: Path) -> tuple[Report, Progress]:
    file = folder if folder.is_file() else folder / RUN_FILE
    try:
        stored = json.loads(file.read_bytes())
        version = stored["format_version"] if stored["format"] == FORMAT else 0
        if version == FORMAT_VERSION:
            report = Report(**stored["report"])
            counts = Counter({name: int(count) for name, count in stored["counts"].items()})
            tally = Tally(counts, list(stored["notes"]))
            size = None if stored["record_bytes"] is None else int(stored["record_bytes"])
            return report, Progress(int(report.done), tally, size)
        newer = version > FORMAT_VERSION
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        newer = False
    if newer:
        raise FourfoldError(f"{file} has format {version}, which needs a newer Fourfold")
    raise FourfoldError(f"{file} is not a lab run, or is damaged")


def write_run(folder: Path, report: Report, progress: Progress) -> None:
    """Whole or not at all, so that a kill or a full disk leaves the previous state."""
    stored = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "report": asdict(report),
        "counts": progress.tally.counts,
        "notes": progress.tally.notes,
        "record_bytes": progress.record_bytes,
    }
    unfinished = folder / f"{RUN_FILE}.part"
    with unfinished.open("w", encoding="utf-8") as file:
        json.dump(stored, file, allow_nan=False)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(folder / RUN_FILE)


def write_games(folder: Path, offset: int, records: list[str]) -> int:
    """Write at `offset`, over anything that a stopped run left there. Returns the new end."""
    with (folder / GAMES_FILE).open("ab") as file:
        if file.tell() < offset:
            raise FourfoldError(f"{file.name} has lost games, so this run cannot go on")
        file.truncate(offset)
        return offset + file.write(
            "".join(f"{text}\n" for text in records).encode(errors="replace")
        )
