"""Any source as lines of text, in bounded memory, however it was saved."""

import codecs
import io
import math
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, TYPE_CHECKING, Any

from fourfold.language import t
from fourfold.records.record import RecordError
from fourfold.records.syntax import MAX_GAME_LENGTH

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

Source = str | bytes | os.PathLike[str] | IO[Any]

_CHUNK = 1 << 16
_SAMPLE = 256  # bytes
_BYTE_ENCODINGS = ["utf_8", "cp1252", "latin_1"]
_WIDE_ENCODINGS = ["utf_32", "utf_16", "utf_16_le", "utf_16_be"]
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:....)+(?<=[\0-\x7f]{4})|.*")  # in any of those
_NOTATION = re.compile(r"[\n\r -~]")


def read_lines(source: Source) -> Iterator[str]:
    """The lines of text, bytes, a path or a stream, without their ends.

    A line that is too long for any game is cut, and is then still too long.
    """
    return chain.from_iterable(read_line_blocks(source))


def read_line_blocks(source: Source) -> Iterator[list[str]]:
    """The same lines, in a list for each piece of the source that is read."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            yield from read_line_blocks(file)
    elif isinstance(source, str):
        yield from _split(source[at : at + _CHUNK] for at in range(0, len(source), _CHUNK))
    elif isinstance(source, bytes | bytearray):
        yield from read_line_blocks(io.BytesIO(source))
    elif not hasattr(source, "read"):
        kind = type(source).__name__
        raise RecordError(f"records are read from text, bytes, a path or a stream, not {kind}")
    else:
        head = source.read(_CHUNK)
        while head and len(head) < _SAMPLE and (more := source.read(_CHUNK)):
            head += more
        chunks = chain([head], iter(lambda: source.read(_CHUNK), head[:0]))
        yield from _split(chunks) if isinstance(head, str) else _decoded(chunks, head)


def _decoded(chunks: Iterable[bytes], head: bytes) -> Iterator[list[str]]:
    sample = _WHOLE_CHARACTERS.findall(head[:_SAMPLE])[0]
    start = _reading(sample, _WIDE_ENCODINGS if 0 in sample else ())
    if "\0" in str(start)[: _SAMPLE // 4]:
        raise RecordError(t("this is not a text file"), 1)
    if start.encoding in _WIDE_ENCODINGS:
        return _split(codecs.iterdecode(chunks, start.encoding, "replace"))
    # Line by line, since a file's first accent may come late, and joined files may differ.
    return (
        [line if line.isascii() else str(_reading(line.encode("latin_1"))) for line in lines]
        for lines in _split(chunk.decode("latin_1") for chunk in chunks)
    )


def _reading(data: bytes, also: Iterable[str] = ()) -> "CharsetMatch":
    """Of the library's readings, the one that is most like our notation, which is ASCII.

    Its own `best` is for prose, and takes a short line of moves for Chinese.
    """
    from charset_normalizer import from_bytes

    encodings = [*_BYTE_ENCODINGS, *also]
    readings = from_bytes(
        data,
        cp_isolation=encodings,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    )
    return min(readings, key=lambda r: (-_notation_share(str(r)), encodings.index(r.encoding)))


def _notation_share(text: str) -> float:
    return len(_NOTATION.findall(text)) / (len(text) or 1)


def _split(chunks: Iterable[str]) -> Iterator[list[str]]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = ""
    for chunk in chunks:
        *lines, unfinished = (unfinished + newlines.decode(chunk)).split("\n")
        unfinished = unfinished[: 4 * MAX_GAME_LENGTH + 4]  # a character takes up to four bytes
        yield lines
    yield [unfinished]
