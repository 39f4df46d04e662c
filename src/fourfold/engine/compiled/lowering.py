"""The machine code of the functions in `intrinsics`."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from fourfold.engine.compiled.intrinsics import (
    from_halves,
    high_half,
    low_half,
    lowest_index,
    popcount,
    wrapped_product,
)
from fourfold.engine.compiled.word import Word, resized

LOWERED = (popcount, lowest_index, low_half, high_half, from_halves, wrapped_product)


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


type_callable(wrapped_product)(lambda _: lambda left, right: types.int64(types.int64, types.int64))
lower_builtin(wrapped_product, types.int64, types.int64)(
    lambda _, builder, __, args: builder.mul(*args)
)
