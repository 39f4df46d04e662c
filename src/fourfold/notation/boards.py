"""Boards as people paste them: diagrams in letters, digits or emoji, and arrays."""

import re
from collections.abc import Iterable, Mapping, Set
from numbers import Real
from typing import Any, TypeVar

from fourfold.language import grouped, t
from fourfold.notation.captions import remembered_in, turn_after_win, turn_in
from fourfold.notation.positions import (
    TURNS,
    Owner,
    PositionError,
    flattened,
    is_position,
    read_position,
    reading_order,
    state_of,
)
from fourfold.notation.text import plain
from fourfold.rules import FIRST, SECOND, State, Variant
from fourfold.rules.errors import quoted

MAX_BOARD_LENGTH = 10_000  # characters
T = TypeVar("T")

_FIRST = {*"rx1\u25cf\U0001f534\U0001f7e5\u274c"}
_SECOND = {*"y2\u25c6\U0001f7e1\U0001f7e8\u2b55", "-1"}
_EMPTY = {*"0.-_*#e\u00b7\u2022\u00d7\u25a1\u2b1c\u2b1b\u25fb\u25fc\u26aa\U0001f7e6", " "}
# Each of these is the second colour on some boards and an empty cell on others.
_EITHER = ("o", "b", "\U0001f535", "\u26ab", "\u25cb", "\u25ef")
_SIGNS = {*_FIRST, *_SECOND, *_EMPTY, *_EITHER}
_CHAT_NAMES = {
    ":red_circle:": "\U0001f534",
    ":yellow_circle:": "\U0001f7e1",
    ":large_yellow_circle:": "\U0001f7e1",
    ":blue_circle:": "\U0001f535",
    ":large_blue_circle:": "\U0001f535",
    ":white_circle:": "\u26aa",
    ":black_circle:": "\u26ab",
}

# Terminal colours, the marks that make emoji of signs, and what NumPy prints round an array.
_DRESSING = re.compile(r"\x1b\[[0-9;]*m|[\ufe0e\ufe0f\u20e3]|(?:np\.)?array(?=\()|dtype=\w+")
_BAR = re.compile("[|\u2502\u2503\u2551]")
_WHOLE_FLOAT = re.compile(r"(?<=[0-9])\.0*(?=[\s,\]])")
# A sign, which in print(game) may carry the letter of its tray disc.
_SIGN = re.compile(
    r"(?<![^\s,\[])-1(?=[\s,\]])|(?<![a-z])[xo\u25cf\u25c6](?=([a-z]))[a-z](?![^\s)\]])"
    r"|[^\s,;:\[\](){}\"'`]"
)
_ROW_LABELS = re.compile(r"^\s*[0-9]{1,2}[\s:.)]|\s[0-9]{1,2}\s*$")
_BOARD_FIELD = re.compile(r"(?<=board[\"']: )(\[[0-9,\s]*+\])")  # of a Kaggle observation
_CELL_A_LINE = re.compile(r"\n *+(?=[012],?\n)|(?<=[012])\n *+(?=\])")  # as in indented JSON
_UCI_ROW = re.compile(r"((?:[bxo] ?, ?)+[bxo])(?: ?, ?(?:win|loss|draw))?\.?")


def read_start(variant: Variant, text: str) -> State:
    """The state that a position or a pasted board shows. Raises PositionError."""
    if not isinstance(text, str):
        raise PositionError(
            f"a start is text, not {type(text).__name__}; for cells there is Game.from_board"
        )
    if len(text) > MAX_BOARD_LENGTH:
        raise PositionError(
            t(
                "a position or a board takes at most {most} characters",
                most=grouped(MAX_BOARD_LENGTH),
            )
        )
    if is_position(text):
        return read_position(variant, text)
    text = _undressed(text)
    if owners := _uci_owners(variant, text):
        return state_of(variant, owners, None, {})
    rows, others = _diagram(variant, text)
    owners = flattened(variant, _owners(rows))
    caption = "\n".join(others)
    turn = turn_in(caption)
    if turn is None:
        turn = turn_after_win(variant, owners, caption)
    return state_of(variant, owners, turn, remembered_in(variant, owners, turn, caption))


def is_board(variant: Variant, text: str) -> bool:
    """Whether this looks like a board, right or wrong, and not like moves."""
    if len(text) > MAX_BOARD_LENGTH:
        return False
    text = _undressed(text)
    if is_uci_row(text):
        return True
    try:
        rows, _ = _diagram(variant, text)
    except PositionError:
        return False
    return len(rows) >= 4


def is_uci_row(text: str) -> bool:
    """Whether this is a row of the UCI data set, which as moves would overfill column b."""
    return text.count(",") >= 15 and _UCI_ROW.fullmatch(text.lower()) is not None


def read_cells(variant: Variant, cells: object, turn: object) -> State:
    """The state that an array shows: rows from the top, nested or flat, of 0, 1 and 2."""
    rows = _number_rows(cells)
    if len(rows) == 1:
        rows = _cut(variant, rows[0])
    if turn is None:
        mover = None
    elif isinstance(turn, str) and plain(turn) in TURNS:
        mover = TURNS[plain(turn)]
    elif isinstance(turn, Real) and not isinstance(turn, bool) and turn in (1, 2):
        mover = FIRST if turn == 1 else SECOND
    else:
        raise PositionError(f'the turn is "first" or 1, or "second" or 2; not {quoted(turn)}')
    return state_of(variant, flattened(variant, rows), mover, {})


def _undressed(text: str) -> str:
    text = plain(_DRESSING.sub("", text))
    for name, sign in _CHAT_NAMES.items():
        text = text.replace(name, sign)
    text = _CELL_A_LINE.sub(" ", text) if "[\n" in text else text
    return _BOARD_FIELD.sub(r"\n\1\n", text)


def _uci_owners(variant: Variant, text: str) -> list[Owner] | None:
    """A row of the UCI data set runs up each column in turn, from a1."""
    found = _UCI_ROW.fullmatch(text)
    signs = re.findall("[bxo]", found[1]) if found else []
    geometry = variant.geometry
    if len(signs) != geometry.width * geometry.height or geometry.layers > 1:
        return None
    return [TURNS.get(signs[c.column * geometry.height + c.row]) for c in reading_order(variant)]


def _diagram(variant: Variant, text: str) -> tuple[list[list[str]], list[str]]:
    """The rows of signs, and the lines that are none."""
    geometry = variant.geometry
    symbols = {kind.symbol.lower() for kind in variant.kinds}
    width, height = geometry.width, geometry.height * geometry.layers
    rows: list[list[str]] = []
    others: list[str] = []
    stray = ""
    # An array's rows may share a line with each other, and with the words that follow it.
    for line in re.sub(r"\]\s*,\s*\[|\]\s*\[(?=[0-9] )|\] (?=[a-z]{3})", "]\n[", text).splitlines():
        signs = _row(line, width, symbols)
        unknown = [sign for sign in signs if sign not in _SIGNS]
        if len(signs) >= 4 and not unknown:
            rows.append(signs)
        else:
            others.append(line)
            if len(signs) == width and len(unknown) == 1:
                stray = stray or t(
                    "{sign} is no disc or empty cell, in {line}",
                    sign=quoted(unknown[0]),
                    line=quoted(line),
                )
    rows = _without_rules(rows, height, width)
    if stray and len(rows) < height:
        raise PositionError(stray)
    if not rows:
        raise PositionError(t("{text} is neither a position nor a board", text=quoted(text)))
    if geometry.layers > 1 and {len(row) for row in rows} == {width * geometry.layers}:
        starts = range(0, len(rows[0]), width)  # the layers stand side by side
        return [row[at : at + width] for at in starts for row in rows], others
    if len(rows) < 4 and len(rows[0]) > width:  # a flat list, which may be wrapped
        return _cut(variant, [sign for row in rows for sign in row]), others
    return rows, others


def _row(line: str, width: int, symbols: set[str]) -> list[str]:
    """A line's signs, without its frame and labels."""
    parts = _BAR.split(line)
    if len(parts) >= 5 and all(len(_signs(part, symbols)) <= 1 for part in parts[1:-1]):
        framed = len(parts) != width  # else the bars stand only between the cells
        cells = parts[1:-1] if framed else parts
        return [(_signs(cell, symbols) or [" "])[-1] for cell in cells]
    if len(parts) > 1:
        line = " ".join(parts[1:-1]) if len(parts) > 2 else max(parts, key=len)
    signs = _signs(line, symbols)
    for count in (1, 2):
        unlabelled = _signs(_ROW_LABELS.sub(" ", line, count=count), symbols)
        if len(signs) != width == len(unlabelled):
            return unlabelled
    return signs


def _signs(text: str, symbols: set[str]) -> list[str]:
    signs: list[str] = []
    for found in _SIGN.finditer(_WHOLE_FLOAT.sub("", text) if re.search(r"[\[\]]", text) else text):
        if found[1]:
            signs += found[0][0] if found[1] in symbols else found[0]
        else:
            signs.append(found[0])
    return signs


def _without_rules(rows: list[list[str]], height: int, width: int) -> list[list[str]]:
    """A line of dashes is a part of the frame, unless the board needs it as an empty row."""
    rows = [row for row in rows if len(row) == width or not _is_rule(row)]
    if len(unruled := [row for row in rows if not _is_rule(row)]) == height:
        return unruled
    for end in (-1, 0):
        if len(rows) > height and _is_rule(rows[end]):
            del rows[end]
    return rows


def _is_rule(row: list[str]) -> bool:
    return len(set(row)) == 1 and row[0] in "-_#*\U0001f7e6"


def _owners(rows: list[list[str]]) -> list[list[Owner]]:
    used = {sign for row in rows for sign in row}
    second, either = used & _SECOND, [sign for sign in _EITHER if sign in used]
    has_other_empty = bool(used & _EMPTY) or len(either) > 1
    if either and not second and (has_other_empty or {"x", "o"} <= used):
        second = {either[0]}
    owners = dict.fromkeys(_FIRST, FIRST) | dict.fromkeys(second, SECOND)
    return [[owners.get(sign) for sign in row] for row in rows]


def _cut(variant: Variant, cells: list[T]) -> list[list[T]]:
    width, count = variant.geometry.width, len(variant.geometry.cells)
    if len(cells) != count:
        raise PositionError(f"{variant.full_name} has {count} cells, not {len(cells)}")
    return [cells[at : at + width] for at in range(0, count, width)]


def _number_rows(cells: Any, depth: int = 0) -> list[list[Owner]]:
    if not _is_list(cells) or depth > 2:
        raise PositionError("cells are 0, 1 and 2, in a list or an array, nested or flat")
    items = list(cells.tolist() if hasattr(cells, "tolist") else cells)
    if items and all(map(_is_list, items)):
        return [row for item in items for row in _number_rows(item, depth + 1)]
    for item in items:
        if not isinstance(item, Real) or isinstance(item, bool) or item not in (0, 1, 2):
            raise PositionError(
                f"a cell is 0 if empty, 1 for first or 2 for second; not {quoted(repr(item))}"
            )
    return [[None if item == 0 else FIRST if item == 1 else SECOND for item in items]]


def _is_list(value: object) -> bool:
    return (
        isinstance(value, Iterable)
        and not isinstance(value, str | bytes | Set | Mapping)
        and getattr(value, "ndim", 1) > 0
    )
