"""Teaches Numba the named tuples of the rules: their fields' types, and their methods.

Numba finds a method by its name alone, so one name has one number of parameters in all the
tuples. The plain functions that those methods call are compiled too, with no mark needed.
"""

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any, get_type_hints

import numpy as np
from numba import njit, typeof, types
from numba.core.typing.templates import infer_getattr, infer_global, make_overload_method_template
from numba.extending import overload, register_jitable

from fourfold.engine.compiled.layers_lowering import LOWERED_LAYERS
from fourfold.engine.compiled.lowering import LOWERED
from fourfold.engine.compiled.pipeline import PartCompiler
from fourfold.engine.compiled.word import Word
from fourfold.rules import Bits

# No reference counts and no exceptions on division: compiled code here never allocates or raises.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
PART_OPTIONS = {**OPTIONS, "pipeline_class": PartCompiler}
INLINE_OPTIONS = {**PART_OPTIONS, "forceinline": True}

_known_functions: set[Callable[..., Any]] = {*LOWERED, *LOWERED_LAYERS}
_twins: list[Any] = []  # Numba's types hold them only weakly
_parameter_counts: dict[str, int] = {}


def teach_marked(function: Callable[..., Any], inline: bool) -> None:
    """Make compiled code that names this plain function call its compiled twin."""
    _known_functions.add(function)
    twin = njit(**(INLINE_OPTIONS if inline else PART_OPTIONS))(function)
    _twins.append(twin)
    infer_global(function, types.Dispatcher(twin))


def is_named_tuple(value: object) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def numba_type(value: Any, annotation: Any, word: Word) -> Any:
    """The type of a value from Python. An integer is a word where it is annotated `Bits`."""
    if annotation in (Bits, "Bits"):
        return word
    if isinstance(value, np.integer):
        return types.int64
    if not is_named_tuple(value):
        return typeof(value)
    cls: Any = type(value)
    for ancestor in cls.__mro__:
        teach_methods(ancestor)
    hints = get_type_hints(cls, include_extras=True)
    fields = [numba_type(getattr(value, name), hints.get(name), word) for name in cls._fields]
    return types.BaseTuple.from_types(fields, cls)


def tuple_classes(value: Any) -> Iterator[type]:
    if is_named_tuple(value):
        yield type(value)
        for field in value:
            yield from tuple_classes(field)


@functools.cache
def teach_methods(cls: type) -> None:
    for name, method in vars(cls).items():
        if not inspect.isfunction(method) or method.__module__ != cls.__module__:
            continue
        count = len(inspect.signature(method).parameters)
        if name not in _parameter_counts:
            _parameter_counts[name] = count
            _overload(name, method)
        elif _parameter_counts[name] != count:
            raise TypeError(
                f"{cls.__name__}.{name} takes {count} parameters, but other rules have a method of "
                f"that name with {_parameter_counts[name]}; give it another name"
            )
        teach_helpers(method)


def teach_helpers(function: Callable[..., Any]) -> None:
    """Make the plain functions that `function` names callable from compiled code."""
    for name in function.__code__.co_names:
        helper = function.__globals__.get(name)
        if inspect.isfunction(helper) and helper not in _known_functions:
            _known_functions.add(helper)
            register_jitable(**INLINE_OPTIONS)(helper)
            teach_helpers(helper)


def _overload(name: str, model: Callable[..., Any]) -> None:
    def choose(self: Any, *args: Any) -> Any:
        return getattr(self.instance_class, name, None)

    # Lowering needs the real parameters; a bare *args would arrive as one tuple.
    choose.__signature__ = inspect.signature(model)  # type: ignore[attr-defined]
    options = {"strict": False, "jit_options": INLINE_OPTIONS}
    overload(choose, **options)(choose)
    method: Any = make_overload_method_template(
        types.BaseNamedTuple, name, choose, inline="never", **options
    )

    @infer_getattr
    class MethodUnlessField(method):
        def _resolve(self, owner: Any, attribute: str) -> Any:
            return None if attribute in owner.fields else super()._resolve(owner, attribute)
