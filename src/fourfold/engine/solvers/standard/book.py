"""The scores of 7x6 positions with 12 discs, from the `bitbully-databases` package.

Its file is a sorted run of five-byte records, which is searched where it lies:

- A position, as a big-endian signed 32-bit number. Each column, from the left, gives its discs from
  the floor (10 for the first player's, 11 for the second's) and then a 0. One more 0 ends it.
- A signed byte: 0 for a draw, or 100 less the plies to the end, negative if the mover loses.

It holds one of each pair of mirror images. Positions that it lacks are searched.
"""

import functools

import numpy as np
from bitbully_databases import BitBullyDatabases  # type: ignore[import-untyped]
from numpy.typing import NDArray

from fourfold.engine.compiled.memory import Address, peek_byte
from fourfold.engine.solvers.standard.scores import UNKNOWN, win_score
from fourfold.rules import Bits, Grid
from fourfold.rules.errors import FourfoldError

BOOK_EMPTIES = 42 - 12
_RECORDS = 4_200_899
_RECORD_BYTES = 5
_SIGN = 1 << 31


@functools.cache
def mapped_book() -> NDArray[np.uint8]:
    path = BitBullyDatabases.get_database_path("12-ply-dist")
    try:
        return np.memmap(path, np.uint8, "r", shape=_RECORDS * _RECORD_BYTES)
    except (OSError, ValueError) as error:
        raise FourfoldError(
            f"the opening book {path} is missing or cut short; reinstall bitbully-databases"
        ) from error


def book_score(book: Address, grid: Grid, own: Bits, occupied: Bits) -> int:
    """The score of a position with 12 discs, or UNKNOWN."""
    for _ in range(2):
        record = _find(book, _encoded(grid, own, occupied))
        if record:
            value = peek_byte(record, _RECORD_BYTES - 1)
            if value >= 128:
                return -win_score(BOOK_EMPTIES, 100 - (256 - value))
            return win_score(BOOK_EMPTIES, 100 - value) if value else 0
        own, occupied = grid.mirrored(own), grid.mirrored(occupied)
    return UNKNOWN


def _encoded(grid: Grid, first: Bits, occupied: Bits) -> int:
    code = 0
    for column in range(grid.width):
        cell = grid.bit(column * grid.stride)
        while occupied & cell:
            code = code << 2 | (0b10 if first & cell else 0b11)
            cell <<= 1
        code <<= 1
    return code << 1


def _find(book: Address, code: int) -> Address:
    """The record of this position, or 0."""
    record, count = book, _RECORDS
    while count > 1:
        half = count >> 1
        middle = record + half * _RECORD_BYTES
        record = middle if _code_at(middle) ^ _SIGN <= code ^ _SIGN else record
        count -= half
    return record if _code_at(record) == code else 0


def _code_at(record: Address) -> int:
    code = 0
    for place in range(4):
        code = code << 8 | peek_byte(record, place)
    return code
