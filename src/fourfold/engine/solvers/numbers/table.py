"""Each position's proof and disproof numbers.

A bucket is one cache line of four entries. An entry is two words:

    tag (64 bits) | check (26 bits), effort (6), proof (16), disproof (16)

Other bits of the check choose the bucket. A number is kept as six bits of exponent and ten of
mantissa, so those below 1,024 are exact.
"""

from fourfold.engine.compiled import inlined
from fourfold.engine.compiled.memory import bit_length
from fourfold.engine.solvers.depth.table import Words

ABSENT = -1

_BUCKET = 8
_PAYLOAD = (1 << 38) - 1
_MANTISSA_BITS = 10


@inlined
def bucket_of(table: Words, check: int) -> int:
    return check * _BUCKET & (len(table) - 1)


@inlined
def find(table: Words, tag: int, check: int) -> tuple[int, int]:
    """The position's proof and disproof numbers; or ABSENT for both."""
    first = bucket_of(table, check)
    for slot in range(first, first + _BUCKET, 2):
        word = table[slot + 1]
        if table[slot] == tag and not (word ^ check) & ~_PAYLOAD and word:
            return _unpacked(word >> 16), _unpacked(word)
    return ABSENT, ABSENT


@inlined
def keep(table: Words, tag: int, check: int, proof: int, disproof: int, work: int) -> None:
    """Store a position's numbers. A new entry replaces the one in its bucket of least work.

    A win is never replaced by a longer one, which might lead back to it in a circle.
    """
    first, effort = bucket_of(table, check), bit_length(work)
    chosen, cheapest = first, 64
    for slot in range(first, first + _BUCKET, 2):
        word = table[slot + 1]
        spent = word >> 32 & 63
        if table[slot] == tag and not (word ^ check) & ~_PAYLOAD and word:
            if not word >> 16 & 0xFFFF and (proof or disproof > _unpacked(word)):
                return
            chosen, effort = slot, max(effort, spent)
            break
        if spent < cheapest:
            chosen, cheapest = slot, spent
    table[chosen] = tag
    table[chosen + 1] = check & ~_PAYLOAD | effort << 32 | _packed(proof) << 16 | _packed(disproof)


@inlined
def _packed(number: int) -> int:
    exponent = max(bit_length(number) - _MANTISSA_BITS, 0)
    return exponent << _MANTISSA_BITS | number >> exponent


@inlined
def _unpacked(code: int) -> int:
    return (code & (1 << _MANTISSA_BITS) - 1) << (code >> _MANTISSA_BITS & 63)
