"""Any source as lines of text, in bounded memory, however it was saved."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from fourfold.records.record import RecordError
from fourfold.records.syntax import MAX_GAME_LENGTH

Source = str | bytes | os.PathLike[str] | IO[Any]

_CHUNK = 1 << 16
_SNIFFED = 64
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark begins this one
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_WINDOWS_1252 = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(0x80, 0x100)}


def read_lines(source: Source) -> Iterator[str]:
    """A line that is too long for any game is cut, and is then still too long."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = ""
    for chunk in _text_chunks(source):
        *lines, unfinished = (unfinished + newlines.decode(chunk)).split("\n")
        unfinished = unfinished[: MAX_GAME_LENGTH + 1]
        yield from lines
    yield unfinished


def _text_chunks(source: Source) -> Iterator[str]:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            yield from _text_chunks(file)
    elif isinstance(source, str):
        yield from (source[at : at + _CHUNK] for at in range(0, len(source), _CHUNK))
    elif isinstance(source, bytes | bytearray):
        yield from _text_chunks(io.BytesIO(source))
    elif not hasattr(source, "read"):
        kind = type(source).__name__
        raise RecordError(f"records are read from text, bytes, a path or a stream, not {kind}")
    else:
        head = source.read(_CHUNK)
        while head and len(head) < _SNIFFED and (more := source.read(_CHUNK)):
            head += more
        chunks = chain([head], iter(lambda: source.read(_CHUNK), head[:0]))
        yield from chunks if isinstance(head, str) else _decoded(chunks, _encoding(head))


def _decoded(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """Bytes that aren't UTF-8 are taken as Windows-1252, which older editors save."""
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    for text in codecs.iterdecode(chunks, encoding, errors):
        yield text.translate(_WINDOWS_1252) if _NOT_UTF8.search(text) else text


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    start = head[:_SNIFFED]
    if 0 not in start:
        return "utf-8"
    even, odd = start[::2].count(0), start[1::2].count(0)
    if min(even, odd) == 0 and max(even, odd) > len(start) // 4:
        return "utf-16-be" if even else "utf-16-le"
    raise RecordError("this is not a text file", 1)
