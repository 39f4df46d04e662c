"""Results go to standard output, and everything else to standard error. Text stays text."""

import json
import sys
import unicodedata
from pathlib import Path

from fourfold.saving import replacing

_JOINERS = "\u200c\u200d"  # part of emoji and of some scripts, and harmless


def printable(text: str) -> str:
    """With control codes and direction overrides spelled out, so that no terminal obeys them."""
    return "".join(c if _harmless(c) else ascii(c)[1:-1] for c in text)


def _harmless(c: str) -> bool:
    return c.isprintable() or c == "\n" or c in _JOINERS or unicodedata.category(c) == "Zs"


def say(text: str = "") -> None:
    """Print a result."""
    print(printable(text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def tell(text: str) -> None:
    """Print progress, a warning or an error."""
    print(printable(text), file=sys.stderr, flush=True)


def write_file(path: Path, content: bytes) -> None:
    """A path of "-" is standard output."""
    if str(path) == "-":
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    else:
        with replacing(path) as file:
            file.write(content)
        tell(f"Wrote {path}")


def cause_of(error: Exception) -> str:
    """An error in words, without an OSError's number."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, MemoryError):
        return "there is not enough memory; for a search, give a smaller --table-mb"
    return str(error)
