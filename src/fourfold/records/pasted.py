"""Whatever someone pastes or opens: a position, a board, moves, a link or a record."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fourfold.game import Game
from fourfold.language import grouped, t
from fourfold.notation import read_rules
from fourfold.notation.boards import is_board
from fourfold.notation.links import is_link, read_link
from fourfold.notation.positions import is_position, is_surely_position
from fourfold.records import syntax
from fourfold.records.lines import Source, read_lines
from fourfold.records.listed import SCORED, from_zero, listed_lines, listed_records
from fourfold.records.reader import read_records
from fourfold.records.record import Record, RecordError
from fourfold.rules.errors import FourfoldError, quoted

READINGS = {
    "moves": "One game's moves, or a record",
    "from-0": "Columns that count from 0",
    "positions": "A position a line, with any score after it",
    "board": "A board",
    "fen": "A record whose FEN tag is its start",
}
MAX_PASTED_GAMES = 10_000

Kind = Literal["position", "board", "moves", "link", "record", "positions"]

_TAG = re.compile(
    r"^[ \t\ufeff]*+\[\s*+[A-Za-z]++[\s:=]*+[\"'\u201c]|\"configuration\"", re.MULTILINE
)
_FEN_TAG = re.compile(r"\[\s*fen\b", re.IGNORECASE)
_FIRST_FORMAT = re.compile(r"(\[\s*format\W{,9}fourfold\s*)1\b", re.IGNORECASE)
_UNSPACED = re.compile(r"[0-9]{4,}(?:\s+-?[0-9]{1,2})?")
_NUMBERS = re.compile(r"[0-9\s,;\[\]]*")


class OtherReading(NamedTuple):
    """A warning that the text may mean something else. `reading` is the key that picks that."""

    reading: str
    message: str


@dataclass(frozen=True)
class Pasted:
    """What was understood. `errors` are the bad games among good ones."""

    kind: Kind
    records: list[Record]
    warnings: list[OtherReading] = field(default_factory=list)
    errors: list[RecordError] = field(default_factory=list)


def read_pasted(source: Source, rules: str | None = None, reading: str | None = None) -> Pasted:
    """Every game in some text or a small file. Raises FourfoldError if there is none.

    `rules` serves text that doesn't name its own. `reading` is a key of READINGS.
    """
    check_reading(reading)
    text = "\n".join(read_lines(source)).strip().removeprefix("\ufeff")
    kind = _kind(text, rules, reading)
    errors: list[RecordError] = []
    records = []
    for record in _records(text, rules, kind, reading, errors):
        records.append(record)
        if len(records) > MAX_PASTED_GAMES:
            raise FourfoldError(
                t("at most {most} games are opened at once", most=grouped(MAX_PASTED_GAMES))
            )
    if not records:
        raise errors[0] if errors else RecordError(t("there is no game"))
    return Pasted(kind, records, [] if reading else other_readings(text, rules), errors)


def other_readings(text: str, rules: str | None = None) -> list[OtherReading]:
    """What else this text may mean, whether or not its usual reading works."""
    lines = [line for _, line in listed_lines(text.splitlines())]
    found = []
    if len(lines) > 1 and all(map(_UNSPACED.fullmatch, lines)) and not is_pasted_board(text, rules):
        message = t("The lines were read as one game. Each may be a position of its own.")
        found.append(OtherReading("positions", message))
    elif len(lines) == 1 and SCORED.fullmatch(lines[0]):
        message = t(
            "The last number was read as a move. It may be a score, as in Pons's test files."
        )
        found.append(OtherReading("positions", message))
    if _NUMBERS.fullmatch(text) and "0" in text and not (found or is_pasted_board(text, rules)):
        with suppress(FourfoldError):
            from_zero(rules or "pop-out", text)
            found.append(OtherReading("from-0", t("These columns may count from 0.")))
    if _FEN_TAG.search(text) and _FIRST_FORMAT.search(text):
        message = t(
            'In the format "fourfold 1" a FEN tag is only text. It may be the game\'s start.'
        )
        found.append(OtherReading("fen", message))
    return found


def check_reading(reading: str | None) -> None:
    if reading is not None and reading not in READINGS:
        raise FourfoldError(f"a reading is one of {', '.join(READINGS)}; not {quoted(reading)}")


def _kind(text: str, rules: str | None, reading: str | None) -> Kind:
    if reading in ("positions", "board"):
        return "board" if reading == "board" else "positions"
    if _TAG.search(text):
        return "record"
    if reading:
        return "moves"
    if is_link(text):
        return "link"
    if is_position(text) and sum(map(is_surely_position, text.splitlines())) > 1:
        return "positions"
    if is_surely_position(text) or (is_position(text) and "\n" not in text):
        return "position"
    return "board" if is_pasted_board(text, rules) else "moves"


def is_pasted_board(text: str, rules: str | None) -> bool:
    """Text that plays as moves is moves, as "1212" on six lines is."""
    if not is_board(read_rules(rules or "pop-out"), text):
        return False
    try:
        Game(rules or "pop-out", text)
    except FourfoldError:
        return True
    return False


def _records(
    text: str, rules: str | None, kind: Kind, reading: str | None, errors: list[RecordError]
) -> Iterable[Record]:
    named = rules or "pop-out"
    if reading == "from-0":
        return [Record(from_zero(named, text))]
    if kind == "link":
        link = read_link(text)
        return [Record(Game(link.rules or named, link.moves, start=link.start))]
    if kind == "board" or (kind == "position" and "\n" not in text):
        return [Record(Game(named, start=text))]
    if kind == "positions":
        return listed_records(text.split("\n"), named, errors.append)
    if reading == "fen":
        text = _FIRST_FORMAT.sub(rf"\g<1>{syntax.VERSION}", text)
    return read_records(f"{text}\n", rules=rules, on_error=errors.append)
