"""The machine code of the functions in `layers`, as vectors that LLVM fits to the processor."""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable

from fourfold.engine.compiled.layers import (
    HEAD_SHIFT,
    MOST_SUM,
    MOST_UNIT,
    NARROW,
    WIDE,
    add_row,
    head_output,
)

LOWERED_LAYERS = (add_row, head_output)

_I16, _I32, _I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
_SHORTS = types.Array(types.int16, 1, "C")

type_callable(add_row)(
    lambda _: lambda sums, weights, row, sign: types.none(sums, weights, types.int64, types.int64)
)
type_callable(head_output)(
    lambda _: lambda sums, weights, row: types.int64(sums, weights, types.int64)
)


@lower_builtin(add_row, _SHORTS, _SHORTS, types.int64, types.int64)
def _emit_add_row(context: Any, builder: Any, shape: Any, args: Any) -> Any:
    sums, row = _sums_and_row(context, builder, args)
    signs = _repeated(builder, builder.trunc(args[3], _I16), WIDE)
    change = builder.mul(_load(builder, row, _I64(0), WIDE), signs)
    total = builder.add(_load(builder, sums, _I64(0), WIDE), change)
    builder.store(total, builder.bitcast(sums, total.type.as_pointer()), align=2)
    return context.get_dummy_value()


@lower_builtin(head_output, _SHORTS, _SHORTS, types.int64)
def _emit_head_output(context: Any, builder: Any, shape: Any, args: Any) -> Any:
    sums, head = _sums_and_row(context, builder, args)
    active = _clipped(builder, _load(builder, sums, _I64(0), WIDE), MOST_SUM)
    actives = builder.bitcast(cgutils.alloca_once_value(builder, active), _I16.as_pointer())
    totals = cgutils.alloca_once_value(builder, ir.VectorType(_I32, NARROW)(0))
    with cgutils.for_range(builder, _I64(WIDE // 2)) as loop:
        # Products of neighbours, added: processors have one instruction for this shape.
        pair = _load(builder, actives, builder.mul(loop.index, _I64(2)), 2)
        pairs = _repeated(builder, builder.bitcast(pair, _I32), NARROW)
        weights = _load(builder, head, builder.mul(loop.index, _I64(2 * NARROW)), 2 * NARROW)
        pairs = builder.bitcast(pairs, weights.type)
        products = builder.mul(_widened(builder, pairs), _widened(builder, weights))
        even, odd = (_picked(builder, products, range(first, 2 * NARROW, 2)) for first in (0, 1))
        builder.store(builder.add(builder.load(totals), builder.add(even, odd)), totals)
    biases, weights, output_bias = (
        _widened(builder, _load(builder, head, _I64(NARROW * (WIDE + part)), NARROW))
        for part in range(3)
    )
    units = builder.add(builder.ashr(builder.load(totals), biases.type(HEAD_SHIFT)), biases)
    terms = builder.mul(_clipped(builder, units, MOST_UNIT), weights)
    while (half := terms.type.count // 2) > 0:
        low, high = (_picked(builder, terms, range(first, first + half)) for first in (0, half))
        terms = builder.add(low, high)
    total, bias = (builder.extract_element(vector, _I32(0)) for vector in (terms, output_bias))
    return builder.sext(builder.add(builder.ashr(total, _I32(HEAD_SHIFT)), bias), _I64)


def _sums_and_row(context: Any, builder: Any, args: Any) -> tuple[Any, Any]:
    sums, weights = (context.make_array(_SHORTS)(context, builder, arg).data for arg in args[:2])
    return sums, builder.gep(weights, [builder.mul(args[2], _I64(WIDE))])


def _load(builder: Any, shorts: Any, start: Any, count: int) -> Any:
    pointer = builder.bitcast(builder.gep(shorts, [start]), ir.VectorType(_I16, count).as_pointer())
    return builder.load(pointer, align=2)


def _picked(builder: Any, vector: Any, places: Iterable[int]) -> Any:
    mask = list(map(_I32, places))
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(mask))(mask))


def _repeated(builder: Any, value: Any, count: int) -> Any:
    single = builder.insert_element(ir.VectorType(value.type, 1)(0), value, _I32(0))
    return _picked(builder, single, [0] * count)


def _widened(builder: Any, shorts: Any) -> Any:
    return builder.sext(shorts, ir.VectorType(_I32, shorts.type.count))


def _clipped(builder: Any, vector: Any, most: int) -> Any:
    for sign, bound in (("<", vector.type(0)), (">", vector.type(most))):
        vector = builder.select(builder.icmp_signed(sign, vector, bound), bound, vector)
    return vector
