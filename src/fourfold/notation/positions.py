"""A position as one line of text, such as `7/7/7/7/7/3ry2 r`, and what makes one playable."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from fourfold.language import joined, one_of, t, tc
from fourfold.notation.text import plain
from fourfold.rules import FIRST, ONGOING, SECOND, Control, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.rules.geometry import Cell
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.remembered import Remembered, union

Owner = int | None  # FIRST, SECOND, or None in an empty cell

TURNS = dict.fromkeys(("r", "red", "first", "x"), FIRST) | dict.fromkeys(
    ("y", "yellow", "second", "o"), SECOND
)
_LETTERS = "ry"
_POSITION = re.compile(r"(?:fen:? +)?([0-9a-z.]++(?: ?/ ?[0-9a-z.]++){3,}+)(?=\s|$)")
_SURE_ROWS = re.compile(r"(?:[ryxo./ ]|[1-9][0-2]?(?![0-9]))++")
_RUN = re.compile(r"[0-9]{1,2}|.")


class PositionError(FourfoldError):
    """A refused position or board. `cell` names the cell at fault, if one is."""

    def __init__(self, cause: str, cell: str | None = None) -> None:
        super().__init__(cause, cell)
        self.cause = cause
        self.cell = cell

    def __str__(self) -> str:
        return self.cause


@lru_cache(maxsize=256)
def reading_order(variant: Variant) -> tuple[Cell, ...]:
    """The cells as they are written: layer by layer, each in rows from the top."""
    cells = variant.geometry.cells.values()
    return tuple(sorted(cells, key=lambda cell: (cell.layer, -cell.row, cell.column)))


@lru_cache(maxsize=256)
def facts_of(variant: Variant) -> tuple[Remembered, ...]:
    return tuple(variant.remembered())


def write_position(variant: Variant, state: State) -> str:
    """A state as text. Once the game is over, the turn is that of whoever didn't end it."""
    first, second, width = state.discs_of(FIRST), state.discs_of(SECOND), variant.geometry.width
    signs = [
        "r" if first >> cell.id & 1 else "y" if second >> cell.id & 1 else ""
        for cell in reading_order(variant)
    ]
    rows = (
        "".join("".join(run) or str(len(run)) for run in _runs(signs[at : at + width]))
        for at in range(0, len(signs), width)
    )
    turn = state.turn if state.result == ONGOING else 1 - state.turn
    facts = facts_of(variant)
    words = {fact.name: fact.of(state) for fact in facts if fact.of(state) != fact.default}
    if memo := state.memo & ~_declared(variant, "memo"):
        words["memo"] = str(memo)
    if barred := state.barred & ~_declared(variant, "barred"):
        words["barred"] = ",".join(variant.geometry.cells[foot].name for foot in indexes(barred))
    return " ".join(["/".join(rows), _LETTERS[turn], *map("=".join, words.items())])


def is_position(text: str) -> bool:
    """Whether this looks like a position, right or wrong, and not like moves or a board."""
    return "/" in text and _POSITION.match(plain(text).strip("\"'`")) is not None


def is_surely_position(text: str) -> bool:
    """The same, but not of a title such as "Ann/Bo/Cy/Di"."""
    rows = _POSITION.match(plain(text).strip("\"'`")) if "/" in text else None
    return rows is not None and _SURE_ROWS.fullmatch(rows[1]) is not None


def read_position(variant: Variant, text: str) -> State:
    """The state that `write_position` wrote. A move number after the turn is ignored."""
    text = plain(text).strip("\"'`")
    rows = _POSITION.match(text)
    if not rows:
        raise PositionError(
            t("{text} is not a position, such as 7/7/7/7/7/3ry2 r", text=quoted(text))
        )
    owners = flattened(variant, [_read_row(row.strip()) for row in rows[1].split("/")])
    turn, remembered = None, {}
    for word in re.sub(r" ?= ?", "=", " ".join(text[rows.end() :].split())).split():
        name, equals, value = word.partition("=")
        if name in remembered:
            raise PositionError(t("{name} is given twice", name=quoted(name)))
        if equals:
            remembered[name] = value
        elif word in TURNS and turn is None:
            turn = TURNS[word]
        elif not (word.isdecimal() or word == "-"):
            raise PositionError(
                t(
                    "after a position's rows come r or y for the turn, then any NAME=VALUE words; "
                    "not {word}",
                    word=quoted(word),
                )
            )
    return state_of(variant, owners, turn, remembered)


def flattened(variant: Variant, rows: Sequence[Sequence[Owner]]) -> list[Owner]:
    """The rows' cells in one list. Raises PositionError unless they have the board's shape."""
    geometry = variant.geometry
    height, widths = geometry.height * geometry.layers, {len(row) for row in rows}
    if len(rows) == height and widths == {geometry.width}:
        return [owner for row in rows for owner in row]
    shape = {"rules": variant.full_name, "height": height, "width": geometry.width}
    if len(widths) > 1:
        number, row = next((n, r) for n, r in enumerate(rows, 1) if len(r) != geometry.width)
        raise PositionError(
            t(
                "{rules} has {height} rows of {width} cells, but row {row} from the top has "
                "{cells}",
                **shape,
                row=number,
                cells=len(row),
            )
        )
    width = max(widths, default=0)
    resizable = "size" in variant.settings and min(width, len(rows)) >= 4
    hint = (
        t("for that, add size={size} to the rules", size=f"{width}x{len(rows)}")
        if resizable
        else ""
    )
    fault = t(
        "{rules} has {height} rows of {width} cells, not {rows} of {cells}",
        **shape,
        rows=len(rows),
        cells=width,
    )
    raise PositionError(joined([fault, hint], "; "))


def state_of(
    variant: Variant, owners: Sequence[Owner], turn: int | None, remembered: Mapping[str, str]
) -> State:
    """The playable state with these discs, in reading order. It may be a finished one.

    Without a `turn`, the discs must tell it.
    """
    discs = [0, 0]
    for cell, owner in zip(reading_order(variant), owners, strict=True):
        if owner is not None:
            discs[owner] |= 1 << cell.id
    state = State(own=discs[FIRST], other=discs[SECOND])
    _check_support(variant, state.occupied())
    for name, value in remembered.items():
        state = _remembering(variant, state, name, value)
    if (_turn_by_discs(variant, state) if turn is None else turn) == SECOND:
        state = state.passed()
    if (result := variant.result_of(state.passed())) != ONGOING:
        state = state.passed().ended(result)
    if flaw := variant.flaw(state):
        raise PositionError(flaw)
    if state.result == ONGOING:
        if not variant.rules.moves(state):
            raise PositionError(
                t("{player} would have no legal move", player=PLAYERS[state.turn].colour)
            )
        if state.barred & ~_declared(variant, "barred") and not _heeds_barred(variant, state):
            raise _unknown_word(variant, "barred")
    return state


def _runs(signs: list[str]) -> list[list[str]]:
    return [list(run) for _, run in groupby(signs)]


def _read_row(row: str) -> list[Owner]:
    owners: list[Owner] = []
    for run in _RUN.findall(row):
        if run.isdigit() or run == ".":
            owners += [None] * (1 if run == "." else int(run))
        elif run in TURNS:
            owners.append(TURNS[run])
        else:
            raise PositionError(
                t(
                    "a position's row holds r, y and numbers of empty cells; not {run}, as in "
                    "{row}",
                    run=quoted(run),
                    row=quoted(row),
                )
            )
    return owners


def _check_support(variant: Variant, occupied: int) -> None:
    for stack in variant.geometry.stacks:
        for below, cell in pairwise(stack):
            if occupied >> cell & 1 and not occupied >> below & 1:
                name = variant.geometry.cells[cell].name
                raise PositionError(t("the disc at {name} has nothing under it", name=name), name)


def _turn_by_discs(variant: Variant, state: State) -> int:
    start = variant.start()
    first, second = (
        state.discs_of(player).bit_count() - start.discs_of(player).bit_count()
        for player in (FIRST, SECOND)
    )
    if not state.occupied() and not start.occupied():
        return start.turn
    if _counts_tell(variant) and first - second in (0, 1):
        return first - second
    # In a finished game it is enough to know who made the line.
    lined = variant.lined_players(state)
    if len(lined) == 1 and variant.result_of(state.passed() if lined[0] else state) != ONGOING:
        return 1 - lined[0]
    why = (
        t(
            "Red has {red} discs and Yellow {yellow}",
            red=state.own.bit_count(),
            yellow=state.other.bit_count(),
        )
        if _counts_tell(variant)
        else t("In {game} the counts of discs don't tell", game=variant.title)
    )
    raise PositionError(
        # Translators: "Red to move" and "Yellow to move" are notation, and stay English.
        t(
            'whose turn is it? {why}, so say it: "Red to move" or "Yellow to move" with a '
            "board, r or y after a position, or `turn` with cells",
            why=why,
        )
    )


def _counts_tell(variant: Variant) -> bool:
    """Whether every ply adds one disc for good, and passes the turn."""
    adding = all(kind.control in (Control.TOP, Control.CELL) for kind in variant.kinds)
    return adding and not (variant.repeats or variant.memo_bits or variant.why_counters)


@lru_cache(maxsize=512)
def _declared(variant: Variant, field: str) -> int:
    return union(fact.mask for fact in facts_of(variant) if fact.field == field)


def _remembering(variant: Variant, state: State, name: str, value: str) -> State:
    """A game that declares nothing still has its `memo` and `barred` read, by those names."""
    for fact in facts_of(variant):
        if fact.name == name:
            if value not in fact.values:
                raise PositionError(
                    t(
                        "{name} is {values}, not {value}",
                        name=name,
                        values=one_of(fact.values),
                        value=quoted(value),
                    )
                )
            return fact.set(state, value)
    if name == "memo" and (free := (1 << variant.memo_bits) - 1 & ~_declared(variant, "memo")):
        if not re.fullmatch(r"[0-9]{1,5}", value) or int(value) & ~free:
            raise PositionError(f"memo is a number from 0 to {free}, not {quoted(value)}")
        return state.with_memo(state.memo | int(value))
    if name == "barred" and not _declared(variant, "barred"):
        bits = {cell.name: 1 << cell.id for cell in variant.geometry.cells.values()}
        if set(value.split(",")) <= set(bits):
            return state.with_barred(union(bits[cell] for cell in value.split(",")))
    raise _unknown_word(variant, name)


def _heeds_barred(variant: Variant, state: State) -> bool:
    """Whether the rules read or change `barred` here."""
    rules = variant.rules
    legal = rules.moves(state)
    return legal != rules.moves(state.with_barred(0)) or any(
        rules.play(state, 1 << move).barred != state.barred for move in indexes(legal)
    )


def _unknown_word(variant: Variant, name: str) -> PositionError:
    known = ", ".join(fact.name for fact in facts_of(variant))
    rest = tc("the words that a position can have", "it has {names}", names=known) if known else ""
    fault = t("a position of {game} has no such {name}", game=variant.title, name=quoted(name))
    return PositionError(joined([fault, rest], "; "))
