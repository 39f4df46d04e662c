"""Three ways to mark a function for compiling.

- `@kernel`: called from Python, with a game's rules (or a board) first. It is compiled once for
  each game and word width, cached on disk, and runs without the GIL.
- `@compiled`: called from compiled code. Only these may recurse, and only into themselves with
  the same types: mutual recursion, or a literal argument, crashes when loaded from the cache.
- `@inlined`: called from compiled code, and always copied into its caller.

Marking loads no Numba; the first call of a kernel does. Called from Python, a `@compiled` or
`@inlined` function runs as it is written.
"""

import functools
import itertools
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from fourfold.rules import State

Function = TypeVar("Function", bound=Callable[..., Any])
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_MOST_RULES_KEPT = 256

_loading = threading.RLock()
_untaught: list[tuple[Callable[..., Any], bool]] = []  # and whether each is inlined
_compile_callbacks: list[Callable[[str], object]] = []
_rules_numbers: dict[Hashable, int] = {}
_next_number = itertools.count()
_rules_seen: dict[int, tuple[object, int]] = {}  # by id, which stays theirs while they are kept


def compiled(function: Function) -> Function:
    _untaught.append((function, False))
    return function


def inlined(function: Function) -> Function:
    _untaught.append((function, True))
    return function


@contextmanager
def on_compile(callback: Callable[[str], object]) -> Iterator[None]:
    """Within the block, `callback` gets each kernel's name as it begins to compile.

    Loading one from the cache is no compile.
    """
    _compile_callbacks.append(callback)
    try:
        yield
    finally:
        _compile_callbacks.remove(callback)


class Kernel(Generic[Parameters, Result]):
    """A function with machine code for each set of types that it is called with.

    Arguments go by position. An integer is a word where the parameter is annotated `Bits`.
    `plain` is the function itself.
    """

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        functools.update_wrapper(self, function)
        self.plain = function
        self._entries: dict[Hashable, Callable[..., Result]] = {}

    def __call__(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        return self.entry_for(*args)(*args, **kwargs)

    def entry_for(self, *args: Any) -> Callable[Parameters, Result]:
        """The machine code for these arguments' types. Calling it checks no type."""
        classes = tuple(map(type, args))
        key: Hashable = classes, _rules_key(args[0])
        for place in _places_with_parts(classes):
            key = key, _layout(args[place])
        return self._entries.get(key) or self._load(key, args)

    def _load(self, key: Hashable, args: tuple[Any, ...]) -> Callable[..., Result]:
        from fourfold.engine.compiled import loader

        with _loading:
            if key not in self._entries:
                marked, _untaught[:] = _untaught[:], []
                loader.teach(marked)
                width = _word_width(args[0])
                self._entries[key] = loader.load(self.plain, args, width, self._announce)
        return self._entries[key]

    def _announce(self) -> None:
        for callback in _compile_callbacks[:]:
            callback(self.plain.__name__)


kernel = Kernel


def _word_width(rules: Any) -> int:
    return 128 if getattr(rules, "board", rules).bit_count() > 64 else 64


def _layout(value: object) -> object:
    """Every type within a value."""
    if isinstance(value, tuple):
        return type(value), *map(_layout, value)
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.c_contiguous, value.flags.writeable
    return type(value)


@functools.cache
def _places_with_parts(classes: tuple[type, ...]) -> list[int]:
    """The arguments after the rules whose class doesn't tell their whole type."""
    return [
        place
        for place, cls in enumerate(classes)
        if place and cls is not State and issubclass(cls, tuple | np.ndarray)
    ]


def _rules_key(rules: object) -> int:
    """A number for the rules' layout and width. Walking them at every call would be slow."""
    seen = _rules_seen.get(id(rules))
    if seen is None:
        if len(_rules_seen) >= _MOST_RULES_KEPT:
            _rules_seen.clear()
        layout = _layout(rules), _word_width(rules)
        seen = _rules_seen[id(rules)] = rules, _rules_numbers.setdefault(layout, next(_next_number))
    return seen[1]
