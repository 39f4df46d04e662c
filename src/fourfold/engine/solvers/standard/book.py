"""The look-up in the 12-disc book, for compiled code. `book_file` describes the records."""

from fourfold.engine.compiled import compiled
from fourfold.engine.compiled.memory import Address, peek_byte
from fourfold.engine.solvers.standard.book_file import RECORD_BYTES, RECORDS, encoded, stored_score
from fourfold.engine.solvers.standard.scores import UNKNOWN
from fourfold.rules import Bits, Grid

_SIGN = 1 << 31


@compiled
def book_score(book: Address, grid: Grid, own: Bits, occupied: Bits) -> int:
    """The score of a position with 12 discs, or UNKNOWN."""
    for _ in range(2):
        record = _find(book, encoded(grid, own, occupied))
        if record:
            return stored_score(peek_byte(record, RECORD_BYTES - 1))
        own, occupied = grid.mirrored(own), grid.mirrored(occupied)
    return UNKNOWN


def least_by_book(book: Address, grid: Grid, own: Bits, occupied: Bits) -> int:
    """A lower bound on the score of a position with 13 discs, or -UNKNOWN.

    Any of the opponent's top discs may have come last, and no drop beats its position's score.
    """
    other, least = own ^ occupied, -UNKNOWN
    tops = other & ~(occupied >> 1)
    while tops:
        top = tops & -tops
        tops ^= top
        least = max(least, -book_score(book, grid, other ^ top, occupied ^ top))
    return least


def _find(book: Address, code: int) -> Address:
    """The record of this position, or 0."""
    record, count = book, RECORDS
    while count > 1:
        half = count >> 1
        middle = record + half * RECORD_BYTES
        record = middle if _code_at(middle) ^ _SIGN <= code ^ _SIGN else record
        count -= half
    return record if _code_at(record) == code else 0


def _code_at(record: Address) -> int:
    code = 0
    for place in range(4):
        code = code << 8 | peek_byte(record, place)
    return code
