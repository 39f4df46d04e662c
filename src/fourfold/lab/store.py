"""A run's folder. `run.json` is all that is needed to read the result, or to go on.

run.json      the report so far, and the counts behind it
games.txt     the games as records, if they are saved
table.csv, plot.svg, and the positions as *.npy
"""

import json
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from fourfold.lab.experiment import Tally
from fourfold.lab.report import Report
from fourfold.rules.errors import FourfoldError
from fourfold.saving import UNFINISHED, replacing

FORMAT = "fourfold lab run"
FORMAT_VERSION = 1
RUN_FILE, GAMES_FILE, LOCK_FILE = "run.json", "games.txt", ".lock"


class Progress(NamedTuple):
    """`record_bytes` is how much of the games' file belongs to the units done; None if unsaved."""

    done: int
    tally: Tally
    record_bytes: int | None


def load(folder: str | os.PathLike[str]) -> Report:
    """The report of a stored run, finished or not."""
    return read_run(Path(folder))[0]


def make_empty(folder: Path) -> None:
    """Make the folder, or refuse it if it is there and holds anything of value."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(file.name != LOCK_FILE and not file.match(UNFINISHED) for file in folder.iterdir()):
        raise FourfoldError(f"{folder} holds other files; name a new or an empty folder")


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and keep other runs out of it. A kill ends the claim too."""
    from filelock import FileLock, Timeout

    if not (folder / RUN_FILE).exists():
        make_empty(folder)
    try:
        claim = FileLock(folder / LOCK_FILE).acquire(timeout=0)
    except Timeout:
        raise FourfoldError(f"{folder} is in use by a run that is still going") from None
    with claim:
        for left in folder.glob(UNFINISHED):
            left.unlink()
        yield


def read_run(folder: Path) -> tuple[Report, Progress]:
    file = folder if folder.is_file() else folder / RUN_FILE
    try:
        stored = json.loads(file.read_bytes())
        version = stored["format_version"] if stored["format"] == FORMAT else 0
        if version == FORMAT_VERSION and stored.pop("checksum") == _checksum(stored):
            report = Report(**stored["report"])
            tally = Tally(Counter(stored["counts"]), stored["notes"])
            return report, Progress(report.done, tally, stored["record_bytes"])
        newer = version > FORMAT_VERSION
    except (ValueError, LookupError, TypeError, RecursionError):
        newer = False
    if newer:
        raise FourfoldError(f"{file} has format {version}, which needs a newer Fourfold")
    raise FourfoldError(f"{file} is not a lab run, or has been edited or damaged")


def write_run(folder: Path, report: Report, progress: Progress) -> None:
    stored = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "report": asdict(report),
        "counts": progress.tally.counts,
        "notes": progress.tally.notes,
        "record_bytes": progress.record_bytes,
    }
    with replacing(folder / RUN_FILE) as file:
        file.write(json.dumps(stored | {"checksum": _checksum(stored)}).encode())


def _checksum(stored: dict[str, object]) -> int:
    """Of the values, so that an editor's spacing, order of keys and encoding don't matter."""
    return zlib.crc32(json.dumps(stored, sort_keys=True, allow_nan=False).encode())


def write_games(folder: Path, offset: int, records: list[str]) -> int:
    """Write at `offset`, over anything that a stopped run left there. Returns the new end."""
    with (folder / GAMES_FILE).open("ab") as file:
        if file.tell() < offset:
            raise FourfoldError(f"{file.name} has lost games, so this run cannot go on")
        file.truncate(offset)
        return offset + file.write(
            "".join(f"{text}\n" for text in records).encode(errors="replace")
        )
