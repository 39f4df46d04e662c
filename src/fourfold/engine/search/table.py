"""The transposition table: buckets of two entries, each a 64-bit key and a word of data.

    bits 62-35: stamp   34-32: flags   31-24: move   23-16: depth   15-0: score

The first entry of a bucket keeps the deepest search, and the second the latest. Every search has
a new stamp, and entries from before the oldest valid stamp count as empty: so forgetting is free.

Threads share a table without locks. A key is kept XORed with its data, so an entry that two have
written at once matches no position (Hyatt and Mann).
"""

import numpy as np

from fourfold.engine.compiled.intrinsics import high_half, low_half, wrapped_product
from fourfold.engine.compiled.states import Rows, packed_extras
from fourfold.engine.search.scores import DECISIVE
from fourfold.rules import State

LOWER = 1 << 32  # the value is at least the score
UPPER = 1 << 33
CERTAIN = 1 << 34  # the bound rests on no estimate, so it holds at any depth
NO_MOVE = 255

BUCKET_BYTES = 32
_STAMP_SHIFT = 35
_LAST_STAMP = (1 << 28) - 1
_HALF_BYTE, _HALF_SHORT = 1 << 7, 1 << 15

# Two odd multipliers give two independent hashes: one picks the bucket, and one is the key.
KEY_MIXER = 0x2545F4914F6CDD1D
BUCKET_MIXER = 0x5851F42D4C957F2D


class Table:
    def __init__(self, most_bytes: int) -> None:
        self.buckets = 1 << ((most_bytes // BUCKET_BYTES).bit_length() - 1)
        self.entries = np.zeros(4 * self.buckets, np.int64)
        self.stamp = self.oldest = 1

    def age(self) -> None:
        """Let new entries take the place of the present ones."""
        self.stamp += 1
        if self.stamp > _LAST_STAMP:
            self.entries.fill(0)
            self.stamp = self.oldest = 1

    def forget(self) -> None:
        self.age()
        self.oldest = self.stamp


def mixed(seed: int, word: int, mixer: int) -> int:
    product = wrapped_product(seed ^ word, mixer)
    return product ^ ((product >> 32) & 0xFFFFFFFF)


def hashed(state: State, salt: int, mixer: int) -> int:
    code = mixed(salt, low_half(state.own), mixer)
    code = mixed(code, low_half(state.other), mixer)
    if high_half(state.own | state.other) or state.barred:
        for word in (
            high_half(state.own),
            high_half(state.other),
            low_half(state.barred),
            high_half(state.barred),
        ):
            code = mixed(code, word, mixer)
    return mixed(code, packed_extras(state), mixer)


def look_up(entries: Rows, bucket: int, key: int, oldest: int) -> int:
    """The position's data, or 0."""
    for slot in (4 * bucket, 4 * bucket + 2):
        data = int(entries[slot + 1])
        if entries[slot] ^ data == key and data >> _STAMP_SHIFT >= oldest:
            return data
    return 0


def store(entries: Rows, bucket: int, key: int, data: int, stamp: int) -> None:
    slot = 4 * bucket
    first = entries[slot + 1]
    deeper = first >> _STAMP_SHIFT == stamp and depth_of(first) > depth_of(data)
    if deeper and entries[slot] ^ first != key:
        slot += 2
    data |= stamp << _STAMP_SHIFT
    entries[slot], entries[slot + 1] = key ^ data, data


def packed(score: int, ply: int, depth: int, move: int, flags: int) -> int:
    """A win is stored by its distance from this position, not from the root."""
    score += ply if score >= DECISIVE else -ply if score <= -DECISIVE else 0
    return flags | move << 24 | (depth + _HALF_BYTE) << 16 | (score + _HALF_SHORT)


def score_of(data: int) -> int:
    return (data & 0xFFFF) - _HALF_SHORT


def depth_of(data: int) -> int:
    return (data >> 16 & 0xFF) - _HALF_BYTE


def move_of(data: int) -> int:
    return data >> 24 & 0xFF
