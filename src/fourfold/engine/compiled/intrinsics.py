"""Single instructions on words. Each runs as plain Python too, with the same result."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from fourfold.engine.compiled.bridge import native
from fourfold.engine.compiled.word import Word, resized
from fourfold.rules import Bits

_HALF = (1 << 64) - 1


def _signed(half: int) -> int:
    return half - (1 << 64) if half >> 63 else half


@native
def popcount(bits: Bits) -> int:
    return bits.bit_count()


@native
def lowest_index(bits: Bits) -> int:
    """The place of the lowest set bit. There must be one."""
    return (bits & -bits).bit_length() - 1


@native
def low_half(bits: Bits) -> int:
    """Bits 0 to 63 as a signed integer, to keep in an int64 array."""
    return _signed(bits & _HALF)


@native
def high_half(bits: Bits) -> int:
    """Bits 64 to 127 in the same way. For a 64-bit word it is the constant 0."""
    return _signed(bits >> 64)


@native
def from_halves(like: Bits, low: int, high: int) -> Bits:
    """The word, of the same width as `like`, with these halves."""
    return (int(low) & _HALF) | (int(high) & _HALF) << 64


def _integer_of_word(function: Any, emit: Callable[[Any, Any], Any]) -> None:
    type_callable(function)(lambda _: lambda bits: types.int64 if isinstance(bits, Word) else None)
    lower_builtin(function, Word)(
        lambda _, builder, __, args: resized(builder, emit(builder, args[0]), 64)
    )


def _emit_high_half(builder: Any, bits: Any) -> Any:
    return builder.lshr(bits, bits.type(64)) if bits.type.width > 64 else bits.type(0)


def _emit_lowest_index(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, ir.IntType(1)(1))


_integer_of_word(popcount, lambda builder, bits: builder.ctpop(bits))
_integer_of_word(lowest_index, _emit_lowest_index)
_integer_of_word(low_half, lambda builder, bits: bits)
_integer_of_word(high_half, _emit_high_half)

type_callable(from_halves)(
    lambda _: lambda like, low, high: like if isinstance(like, Word) else None
)


@lower_builtin(from_halves, Word, types.Integer, types.Integer)
def _emit_from_halves(context: Any, builder: Any, shape: Any, args: Any) -> Any:
    width = shape.return_type.width
    low, high = (resized(builder, half, width) for half in args[1:])
    return builder.or_(low, builder.shl(high, high.type(64))) if width > 64 else low
