"""Single instructions on words. Each runs as plain Python too, with the same result.

Their machine code is in `lowering`.
"""

from fourfold.rules import Bits

_HALF = (1 << 64) - 1


def _signed(half: int) -> int:
    return half - (1 << 64) if half >> 63 else half


def popcount(bits: Bits) -> int:
    return bits.bit_count()


def lowest_index(bits: Bits) -> int:
    """The place of the lowest set bit. There must be one."""
    return (bits & -bits).bit_length() - 1


def low_half(bits: Bits) -> int:
    """Bits 0 to 63 as a signed integer, to keep in an int64 array."""
    return _signed(bits & _HALF)


def high_half(bits: Bits) -> int:
    """Bits 64 to 127 in the same way. For a 64-bit word it is the constant 0."""
    return _signed(bits >> 64)


def from_halves(like: Bits, low: int, high: int) -> Bits:
    """The word, of the same width as `like`, with these halves."""
    return (int(low) & _HALF) | (int(high) & _HALF) << 64


def wrapped_product(left: int, right: int) -> int:
    """The product as a signed 64-bit integer has it."""
    return _signed(left * right & _HALF)
