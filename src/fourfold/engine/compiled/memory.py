"""Memory by address, for compiled code alone.

An array takes seven registers to pass and an address takes one, which a recursive search feels.
Nothing here checks bounds or keeps memory alive: the owner of the array does both.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from fourfold.engine.compiled.intrinsics import from_halves, high_half, low_half
from fourfold.rules import Bits

Address = int
WORD_BYTES = 8
_CACHE_LINE_WORDS = 8
_BYTE, _INT32, _INT64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)


def aligned_words(count: int) -> NDArray[np.int64]:
    """Zeros that start on a cache line."""
    words = np.zeros(count + _CACHE_LINE_WORDS, np.int64)
    skipped = -(words.ctypes.data // WORD_BYTES) % _CACHE_LINE_WORDS
    return words[skipped : skipped + count]


def _operation(answer: Any, count: int, emit: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, shape: Any, args: Any) -> Any:
        result = emit(builder, *args)
        return context.get_dummy_value() if answer is types.none else result

    typed = answer(*[types.int64] * count), generate
    if count == 1:
        return intrinsic(lambda typing, value: typed)
    if count == 2:
        return intrinsic(lambda typing, address, index: typed)
    return intrinsic(lambda typing, address, index, value: typed)


def _pointer(builder: Any, address: Any, index: Any, kind: Any = _INT64) -> Any:
    return builder.gep(builder.inttoptr(address, kind.as_pointer()), [index])


def _emit_prefetch(builder: Any, address: Any, index: Any) -> None:
    pointer = _pointer(builder, address, index)
    shape = ir.FunctionType(ir.VoidType(), [pointer.type, _INT32, _INT32, _INT32])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    for_reading, keep_near, data = _INT32(0), _INT32(3), _INT32(1)
    builder.call(function, [pointer, for_reading, keep_near, data])


_Read = Callable[[Address, int], int]
_Write = Callable[[Address, int, int], None]

peek: _Read = _operation(types.int64, 2, lambda b, *at: b.load(_pointer(b, *at)))
poke: _Write = _operation(types.none, 3, lambda b, a, i, value: b.store(value, _pointer(b, a, i)))
peek_byte: _Read = _operation(
    types.int64, 2, lambda b, a, i: b.zext(b.load(_pointer(b, a, i, _BYTE)), _INT64)
)
prefetch = cast(Callable[[Address, int], None], _operation(types.none, 2, _emit_prefetch))

# For words that another thread may write: each is read or written whole, and exactly once.
peek_shared: _Read = _operation(
    types.int64, 2, lambda b, *at: b.load_atomic(_pointer(b, *at), "monotonic", WORD_BYTES)
)
poke_shared: _Write = _operation(
    types.none,
    3,
    lambda b, a, i, value: b.store_atomic(value, _pointer(b, a, i), "monotonic", WORD_BYTES),
)

bit_length: Callable[[int], int] = _operation(
    types.int64, 1, lambda b, value: b.sub(_INT64(64), b.ctlz(value, ir.IntType(1)(0)))
)


def is_wide(like: Bits) -> bool:
    """Whether words have 128 bits. The compiler knows, so asking costs nothing."""
    return high_half(~(like & 0)) != 0


def peek_bits(like: Bits, address: Address, index: int) -> Bits:
    """A set of cells takes two places, at either width."""
    return from_halves(like, peek(address, index), peek(address, index + 1))


def poke_bits(address: Address, index: int, bits: Bits) -> None:
    poke(address, index, low_half(bits))
    if is_wide(bits):
        poke(address, index + 1, high_half(bits))
