"""Who wins each 7x6 position after 8 plies, for many at once and with nothing compiled.

The 8-ply file of `bitbully-databases` lists the positions that first doesn't win, one of each pair
of mirror images. A record is three bytes, coded as in `book_file`, and its last two bits are 0 for
a draw and 1 for a win of second's.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold.engine.solvers.standard.book_file import mapped_file
from fourfold.engine.solvers.standard.shape import CLASSIC

FIRST_WINS, DRAWN, SECOND_WINS, UNANSWERED = 1, 0, -1, 2

_PLIES = 8
_RECORDS = 34_515

Words = NDArray[np.int64]
_GRID: Any = CLASSIC  # its methods serve arrays as they do single words


def book_winners(first: ArrayLike, second: ArrayLike) -> NDArray[np.int8]:
    """The result of each pair of the players' discs, given as bits, with first to move.

    It is UNANSWERED unless 8 plies of play reach the position, and leave the game going on.
    """
    own, other = np.asarray(first, np.int64), np.asarray(second, np.int64)
    keys, firsts, winners = _table()
    wanted = own + (own | other)
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    found = (keys[places] == wanted) & (firsts[places] == own) & (own & other == 0)
    return np.where(found, winners[places], UNANSWERED).astype(np.int8)


@functools.cache
def _table() -> tuple[Words, Words, Words]:
    """Every position's key, in order; its first player's discs; and its result."""
    first, occupied = _reachable()
    records = mapped_file("8-ply", 3 * _RECORDS).reshape(-1, 3) @ np.array([1 << 16, 1 << 8, 1])
    winners = np.full(len(first), FIRST_WINS)
    for columns in (range(_GRID.width), range(_GRID.width)[::-1]):
        codes = _encoded(first, occupied, columns)
        record = records[np.searchsorted(records, codes).clip(max=_RECORDS - 1)]
        winners = np.where(record >> 2 == codes >> 2, -(record & 3), winners)
    return first + occupied, first, winners


def _reachable() -> tuple[Words, Words]:
    """The mover's discs and all discs, in the order of their sums."""
    own = occupied = np.zeros(1, np.int64)
    columns = _GRID.columns(1 << _GRID.stride * np.arange(_GRID.width))[:, None]
    for _ in range(_PLIES):
        drops = _GRID.landings(occupied) & columns
        goes_on = (drops != 0) & ~_GRID.has_line(own | drops)
        after = (occupied | drops)[goes_on]
        own = after ^ (own | drops)[goes_on]
        _, distinct = np.unique(own + after, return_index=True)
        own, occupied = own[distinct], after[distinct]
    return own, occupied


def _encoded(first: Words, occupied: Words, columns: range) -> Words:
    codes = np.zeros_like(first)
    for column in columns:
        for cell in range(column * _GRID.stride, column * _GRID.stride + _GRID.height):
            codes = np.where(occupied >> cell & 1, codes << 2 | 0b11 ^ first >> cell & 1, codes)
        codes <<= 1
    return codes << 1
