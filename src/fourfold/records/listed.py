"""Files that list a position a line: ours, Pons's test files, and the UCI data set."""

import re
from collections.abc import Callable, Iterable, Iterator

from fourfold.game import Game
from fourfold.language import t
from fourfold.notation import read_rules
from fourfold.notation.boards import is_board
from fourfold.records.record import Record, RecordError
from fourfold.rules import Variant
from fourfold.rules.errors import FourfoldError

# Unspaced moves and then one number. Four moves are asked for, so that "44 5" stays three moves.
SCORED = re.compile(r"([0-9]{4,}|[0-9]+(?=\s+[-0]|\s+[0-9]{2}$))\s+(-?[0-9]{1,2})")
_CLASS = re.compile(r", ?(win|loss|draw)\.?$", re.IGNORECASE)
_COLUMNS = re.compile(r"[0-9\s,;\[\]]*")


def listed_lines(lines: Iterable[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor remarks, with their numbers."""
    for number, line in enumerate(lines, first):
        text = line.strip().strip("\ufeff\x1a,; \t")
        if text and text[0] not in "#%":
            yield number, text


def listed_game(variant: Variant, line: str) -> tuple[Game, str]:
    """A line's game, and the score or class that the line gives it, if any."""
    if not line.startswith(("[", "{")):  # a spreadsheet may have quoted or parted the fields
        line = re.sub(r"[;\t]", ",", line.replace('"', ""))
    if variant.geometry.width <= 9 and (scored := SCORED.fullmatch(line.replace(",", " "))):
        return Game(variant, scored[1]), scored[2]
    if len(line) >= len(variant.geometry.cells) and "/" not in line and is_board(variant, line):
        given = _CLASS.search(line)
        return Game(variant, start=line), given[1].lower() if given else ""
    return Game(variant, line), ""


def listed_records(
    lines: Iterable[str], rules: str, on_error: Callable[[RecordError], object]
) -> Iterator[Record]:
    """A record for each line. Its score or class goes into the tag Score."""
    variant = read_rules(rules)
    for count, (number, line) in enumerate(listed_lines(lines), 1):
        try:
            game, given = listed_game(variant, line)
        except FourfoldError as error:
            on_error(RecordError(str(error), number, count))
        else:
            yield Record(game, {"Score": given} if given else {})


def from_zero(rules: str, text: str, start: str | None = None) -> Game:
    """The game whose columns are written from 0, as programs count them."""
    if not _COLUMNS.fullmatch(text):
        raise FourfoldError(t("columns that count from 0 are plain numbers, such as [3, 2, 0]"))
    narrow = read_rules(rules).geometry.width <= 10
    columns = re.findall(r"[0-9]" if narrow else r"[0-9]{1,3}", text)
    return Game(rules, [int(column) + 1 for column in columns], start=start)
