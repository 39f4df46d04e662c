"""What is known of each position: the least and the most plies that the attacker needs to win.

A bucket is one cache line of four entries. An entry is two words:

    tag (64 bits) | check (40 bits), effort (8), most (8), least (8)

The check's lowest bits choose the bucket, so more than 104 bits of a key are compared.
"""

from collections.abc import Callable
from typing import cast

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.compiled import inlined
from fourfold.engine.compiled.memory import aligned_words, prefetch

Words = NDArray[np.int64]

# Numba would compile a function afresh for a literal argument, and a recursive one then crashes.
variable = cast(Callable[[int], int], np.int64)

NEVER = 255  # as `least`: there is no forced win; as `most`: none is known
UNKNOWN = NEVER << 8

_BUCKET = 8
_PAYLOAD = (1 << 24) - 1
_ODD = -0x61C8864680B583EB  # 2**64 over the golden ratio


def new_table(most_bytes: int) -> Words:
    buckets = 1 << max(most_bytes // (8 * _BUCKET), 1).bit_length() - 1
    return aligned_words(buckets * _BUCKET)


@inlined
def mixed(word: int) -> int:
    """A scrambling of 64 bits that loses none of them."""
    word = (word ^ (word >> 32 & 0xFFFFFFFF)) * _ODD
    word = (word ^ (word >> 29 & 0x7FFFFFFFF)) * _ODD
    return word ^ (word >> 32 & 0xFFFFFFFF)


@inlined
def _bucket(table: Words, check: int) -> int:
    return check * _BUCKET & (len(table) - 1)


@inlined
def expect(table: Words, check: int) -> None:
    prefetch(table.ctypes.data, _bucket(table, check))


@inlined
def look_up(table: Words, tag: int, check: int) -> int:
    """The position's bounds on the plies to a win, as `most << 8 | least`; or UNKNOWN."""
    first = _bucket(table, check)
    for slot in range(first, first + _BUCKET, 2):
        if table[slot] == tag and not (table[slot + 1] ^ check) & ~_PAYLOAD and table[slot + 1]:
            return int(table[slot + 1]) & 0xFFFF
    return UNKNOWN


@inlined
def record(table: Words, tag: int, check: int, least: int, most: int, effort: int) -> None:
    """Narrow the position's bounds. A new entry replaces the cheapest in its bucket."""
    first = _bucket(table, check)
    chosen, cheapest = first, 256
    for slot in range(first, first + _BUCKET, 2):
        word = table[slot + 1]
        spent = word >> 16 & 255
        if table[slot] == tag and not (word ^ check) & ~_PAYLOAD and word:
            least, most = max(least, word & 255), min(most, word >> 8 & 255)
            chosen, effort = slot, max(effort, spent)
            break
        if spent < cheapest:
            chosen, cheapest = slot, spent
    table[chosen] = tag
    table[chosen + 1] = check & ~_PAYLOAD | effort << 16 | most << 8 | least
