"""The spellings of the format: its version, results, tag names and escapes."""

import re
import sys

from fourfold.language import grouped, t
from fourfold.rules import Player

VERSION = 2
PLAIN_VERSION = 1  # written for a game from the usual start, which every reader then opens
START_TAG = "FEN"  # in version 1 it is text like any other tag
MAX_GAME_LENGTH = 200_000  # characters
TOO_LONG = t("a game takes at most {most} characters", most=grouped(MAX_GAME_LENGTH))

UNFINISHED = "*"
RESULTS = {Player.FIRST: "1-0", Player.SECOND: "0-1", None: "1/2-1/2"}

TAG_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
# The game and its outcome supply these, so they are never among a record's `tags`.
DERIVED_TAGS = ("Format", "Rules", "Result", "Reason")
_TAG_SPELLINGS = {
    name.lower(): name for name in (*DERIVED_TAGS, "First", "Second", "Date", "Event", "Site")
} | {
    "variant": "Rules",
    "termination": "Reason",
    "red": "First",
    "white": "First",
    "yellow": "Second",
    "black": "Second",
}

_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[n\\"}])')


def tag_name(written: str) -> str:
    return _TAG_SPELLINGS.get(written.lower(), written)


def escaped(text: str, closer: str) -> str:
    """On one line, without control codes, and safe to end with `closer`."""
    special = {"\\": "\\\\", "\n": "\\n", closer: f"\\{closer}"}
    body = "".join(special.get(c) or (c if c.isprintable() else _code(c)) for c in text)
    return re.sub(r"^ | $", lambda _: _code(" "), body)  # a reader trims bare spaces


def unescaped(text: str) -> str:
    """A backslash before anything else is itself."""
    return _ESCAPE.sub(_character, text)


def _code(character: str) -> str:
    point = ord(character)
    return f"\\u{point:04x}" if point <= 0xFFFF else f"\\U{point:08x}"


def _character(escape: re.Match[str]) -> str:
    if len(escape[1]) == 1:
        return "\n" if escape[1] == "n" else escape[1]
    point = int(escape[1][1:], 16)
    return chr(point) if point <= sys.maxunicode else escape[0]
