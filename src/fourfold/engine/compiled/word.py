"""`Bits` in compiled code: an unsigned machine word of 64 or 128 bits.

Numba's own integers stop at 64 bits, and turn into floats when signs are mixed. Here an integer
that meets a word is converted to that word. A shift by the word's width or more is undefined.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_builtin, lower_cast, lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import NativeValue, box, models, register_model, unbox

_I64 = ir.IntType(64)


class Word(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(name=f"Bits{width}")

    def can_convert_from(self, typing: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None

    def unify(self, typing: Any, other: Any) -> Any:
        return self if isinstance(other, types.Integer) else None


@register_model(Word)
class _WordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, word: Word) -> None:
        super().__init__(manager, word, ir.IntType(word.width))


def resized(builder: Any, value: Any, width: int, signed: bool = False) -> Any:
    if value.type.width > width:
        return builder.trunc(value, ir.IntType(width))
    return (builder.sext if signed else builder.zext)(value, ir.IntType(width))


@lower_cast(types.Integer, Word)
def _from_integer(context: Any, builder: Any, source: Any, word: Word, value: Any) -> Any:
    return resized(builder, value, word.width, source.signed)


@lower_cast(types.IntegerLiteral, Word)
def _from_literal(context: Any, builder: Any, source: Any, word: Word, value: Any) -> Any:
    return ir.IntType(word.width)(source.literal_value)


@lower_cast(Word, types.Boolean)
def _to_boolean(context: Any, builder: Any, word: Word, target: Any, value: Any) -> Any:
    return builder.icmp_unsigned("!=", value, value.type(0))


@lower_constant(Word)
def _constant(context: Any, builder: Any, word: Word, value: int) -> Any:
    return ir.IntType(word.width)(value)


def _define(function: Any, arity: int, emit: Callable[..., Any], answer: Any = None) -> None:
    """Give `function` a meaning on words. It answers a word, unless `answer` names a type."""

    class Template(AbstractTemplate):
        def generic(self, args: Any, kwargs: Any) -> Any:
            words = {arg for arg in args if isinstance(arg, Word)}
            numeric = all(isinstance(arg, Word | types.Integer) for arg in args)
            if len(args) != arity or len(words) != 1 or not numeric:
                return None
            word = words.pop()
            return signature(answer or word, *[word] * arity)

    infer_global(function)(Template)
    lower_builtin(function, *[Word] * arity)(lambda _, builder, __, args: emit(builder, *args))


for _name, _instruction in {
    "and": "and_",
    "or": "or_",
    "xor": "xor",
    "add": "add",
    "sub": "sub",
    "mul": "mul",
    "lshift": "shl",
    "rshift": "lshr",
}.items():
    for _operator in (f"__{_name}__", f"__i{_name}__"):
        _define(getattr(operator, _operator), 2, getattr(ir.IRBuilder, _instruction))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.icmp_unsigned(sign, left, right)


for _name, _sign in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), 2, _comparison(_sign), types.boolean)

_define(operator.invert, 1, ir.IRBuilder.not_)
_define(operator.neg, 1, ir.IRBuilder.neg)
_define(bool, 1, lambda builder, x: builder.icmp_unsigned("!=", x, x.type(0)), types.boolean)
_define(
    operator.not_, 1, lambda builder, x: builder.icmp_unsigned("==", x, x.type(0)), types.boolean
)


def _low_half(c: Any, number: Any) -> Any:
    shape = ir.FunctionType(_I64, [c.pyapi.pyobj])
    read = c.pyapi._get_function(shape, name="PyLong_AsUnsignedLongLongMask")
    return c.builder.call(read, [number])


@unbox(Word)
def _unbox(word: Word, number: Any, c: Any) -> Any:
    value = resized(c.builder, _low_half(c, number), word.width)
    if word.width > 64:
        distance = c.pyapi.long_from_longlong(_I64(64))
        upper = c.pyapi.number_rshift(number, distance)
        high = c.builder.shl(resized(c.builder, _low_half(c, upper), word.width), value.type(64))
        value = c.builder.or_(value, high)
        c.pyapi.decref(distance)
        c.pyapi.decref(upper)
    return NativeValue(value, is_error=c.pyapi.c_api_error())


@box(Word)
def _box(word: Word, value: Any, c: Any) -> Any:
    low = c.pyapi.long_from_ulonglong(resized(c.builder, value, 64))
    if word.width == 64:
        return low
    high = c.pyapi.long_from_ulonglong(
        resized(c.builder, c.builder.lshr(value, value.type(64)), 64)
    )
    distance = c.pyapi.long_from_longlong(_I64(64))
    upper = c.pyapi.number_lshift(high, distance)
    number = c.pyapi.number_or(upper, low)
    for temporary in (low, high, distance, upper):
        c.pyapi.decref(temporary)
    return number
