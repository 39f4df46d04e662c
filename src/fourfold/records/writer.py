"""Writes records to a file or a stream, one at a time."""

import io
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from fourfold.records.record import Record


def write_records(records: Iterable[Record], to: str | os.PathLike[str] | IO[Any]) -> int:
    """Write UTF-8, and return the number of games.

    A file is replaced only once all is written, so a failure loses nothing, and `records` may
    be streaming from that same file.
    """
    if not isinstance(to, str | os.PathLike):
        return _write(records, to)
    if os.path.exists(to) and not os.path.isfile(to):  # a pipe or a device; a folder is refused
        with open(to, "wb") as stream:
            return _write(records, stream)
    path = Path(os.path.realpath(to))
    unfinished = path.with_name(f".fourfold-{secrets.token_hex(4)}.part")
    try:
        with unfinished.open("xb") as stream:
            count = _write(records, stream)
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    except OSError as error:
        if error.filename == str(unfinished):
            error.filename = os.fspath(to)
        raise
    finally:
        if unfinished.exists():
            unfinished.unlink()
    return count


def _write(records: Iterable[Record], stream: IO[Any]) -> int:
    count = 0
    for count, record in enumerate(records, 1):
        text = f"\n{record}" if count > 1 else str(record)
        stream.write(text if isinstance(stream, io.TextIOBase) else text.encode())
    return count
