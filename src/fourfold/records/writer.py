"""Writes records to a file or a stream, one at a time."""

import os
from collections.abc import Iterable
from typing import IO, Any

from fourfold.game import Game
from fourfold.records.record import Record
from fourfold.saving import replacing


def write_records(records: Iterable[Record | Game], to: str | os.PathLike[str] | IO[Any]) -> int:
    """Write UTF-8, and return the number of games.

    A file is replaced only once all is written, so a failure loses nothing, and `records` may
    be streaming from that same file.
    """
    if not hasattr(to, "write"):
        with replacing(to) as stream:
            return write_records(records, stream)
    count = 0
    for count, each in enumerate(records, 1):
        record = each if isinstance(each, Record) else Record(each)
        text = f"\n{record}" if count > 1 else str(record)
        to.write(text if hasattr(to, "encoding") else text.encode())
    return count
