"""The transposition table: one bound an entry, four entries a bucket.

    | 51 low bits of the hash | 5 effort | 1 is upper | 7 score + 64 |

The hash is a bijection of the position, and the bucket's place fixes its 13 top bits, so an entry
is never taken for another position's. On 128-bit boards a second word holds the rest of the hash,
XORed with the first so that a pair torn between two threads matches nothing. There are no locks.

A thread also has a *near* table of its own, of single entries, for positions close to the horizon.
Those are most of the search and are cheap to redo, so they are kept where the processor's cache
holds them. Its entries have an *era* in place of the effort, and a new era empties it at no cost.
"""

from fourfold.engine.compiled.intrinsics import from_halves, high_half, low_half
from fourfold.engine.compiled.memory import (
    WORD_BYTES,
    Address,
    bit_length,
    is_wide,
    peek_shared,
    poke_shared,
)
from fourfold.engine.solvers.standard.scores import UNKNOWN
from fourfold.rules import Bits, Grid

BUCKET_ENTRIES = 4
_DATA_BITS = 13
_EFFORT_SHIFT = 8
_MOST_EFFORT = 31
_UPPER = 1 << 7
_SCORE_OFFSET = 64  # so that an empty entry reads as a lower bound that says nothing
FEWEST_BUCKETS = 1 << _DATA_BITS
MOST_BUCKETS = 1 << 31
_NEAR_BITS = 15
NEAR_ENTRIES = 1 << _NEAR_BITS
ERAS = _MOST_EFFORT + 1

# The halves of an odd multiplier, as signed integers.
_SPREAD_LOW = 0x9E3779B97F4A7C15 - (1 << 64)
_SPREAD_HIGH = 0x5851F42D4C957F2D


def position_hash(grid: Grid, own: Bits, occupied: Bits, empties: int) -> Bits:
    key = own + occupied
    # Mirror images seldom meet once the board has filled somewhat.
    if 8 * empties > 5 * grid.width * grid.height:
        mirrored = grid.mirrored(key)
        key = mirrored if mirrored < key else key
    return key * from_halves(key, _SPREAD_LOW, _SPREAD_HIGH)


def top_half(hashed: Bits) -> int:
    """The best mixed 64 bits."""
    return high_half(hashed) if is_wide(hashed) else low_half(hashed)


def bucket_at(table: Address, buckets: int, hashed: Bits) -> Address:
    place = ((top_half(hashed) >> 32) & 0xFFFF_FFFF) * buckets >> 32
    return table + place * BUCKET_ENTRIES * _entry_bytes(hashed)


def near_entry_at(table: Address, hashed: Bits) -> Address:
    place = (top_half(hashed) >> (64 - _NEAR_BITS)) & (NEAR_ENTRIES - 1)
    return table + place * _entry_bytes(hashed)


def _entry_answer(entry: Address, hashed: Bits, goal: int) -> int:
    """The entry's bound, if it is this position's and settles `goal`; otherwise UNKNOWN."""
    word = peek_shared(entry, 0)
    if _matches(entry, word, hashed):
        score = (word & (_UPPER - 1)) - _SCORE_OFFSET
        if (score < goal) == (word & _UPPER != 0):
            return score
    return UNKNOWN


def near_answer(entry: Address, hashed: Bits, goal: int, era: int) -> int:
    score = _entry_answer(entry, hashed, goal)
    return score if score == UNKNOWN or _effort(peek_shared(entry, 0)) == era else UNKNOWN


def bucket_answer(bucket: Address, hashed: Bits, goal: int) -> int:
    for slot in range(BUCKET_ENTRIES):
        score = _entry_answer(bucket + slot * _entry_bytes(hashed), hashed, goal)
        if score != UNKNOWN:
            return score
    return UNKNOWN


def write_entry(entry: Address, hashed: Bits, score: int, goal: int, effort: int) -> None:
    word = top_half(hashed) << _DATA_BITS | effort << _EFFORT_SHIFT | score + _SCORE_OFFSET
    word |= _UPPER if score < goal else 0
    poke_shared(entry, 0, word)
    if is_wide(hashed):
        poke_shared(entry, 1, word ^ low_half(hashed))


def write_bucket(bucket: Address, hashed: Bits, score: int, goal: int, nodes: int) -> None:
    """Replace the position's weaker bound of the same kind, or else the cheapest entry."""
    chosen, least = bucket, _MOST_EFFORT + 1
    for slot in range(BUCKET_ENTRIES):
        entry = bucket + slot * _entry_bytes(hashed)
        word = peek_shared(entry, 0)
        if _matches(entry, word, hashed) and (score < goal) == (word & _UPPER != 0):
            chosen = entry
            break
        effort = _effort(word)
        chosen = entry if effort < least else chosen
        least = min(effort, least)
    write_entry(chosen, hashed, score, goal, min(bit_length(nodes), _MOST_EFFORT))


def _effort(word: int) -> int:
    return (word >> _EFFORT_SHIFT) & _MOST_EFFORT


def _matches(entry: Address, word: int, hashed: Bits) -> bool:
    if (word ^ (top_half(hashed) << _DATA_BITS)) >> _DATA_BITS:
        return False
    return not is_wide(hashed) or peek_shared(entry, 1) ^ word == low_half(hashed)


def _entry_bytes(like: Bits) -> int:
    return 2 * WORD_BYTES if is_wide(like) else WORD_BYTES
