"""Three ways to mark a function for compiling.

- `@kernel`: called from Python, with a game's rules (or a board) first. It is compiled once for
  each game and word width, cached on disk, and runs without the GIL.
- `@compiled`: called from compiled code. Only these may recurse, and only into themselves with
  the same types: mutual recursion, or a literal argument, crashes when loaded from the cache.
- `@inlined`: called from compiled code, and always copied into its caller.
"""

import contextlib
import functools
import inspect
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from numba.core.errors import NumbaError, UnsupportedBytecodeError

from fourfold.engine.compiled import bridge
from fourfold.engine.compiled.bridge import Function
from fourfold.engine.compiled.cache import cache_folder
from fourfold.engine.compiled.pipeline import KernelCompiler
from fourfold.engine.compiled.word import Word
from fourfold.rules import Cube, Grid, State
from fourfold.rules.errors import RulesError

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_compiling = threading.RLock()
_marked: list[Callable[..., Any]] = []


def compiled(function: Function) -> Function:
    _marked.append(function)
    return cast(Function, numba.njit(**bridge.PART_OPTIONS)(function))


def inlined(function: Function) -> Function:
    _marked.append(function)
    return cast(Function, numba.njit(**bridge.INLINE_OPTIONS)(function))


class Kernel(Generic[Parameters, Result]):
    """The first call for a game fixes the other arguments' types; later calls aren't checked.

    Arguments go by position. An integer is a word where the parameter is annotated `Bits`.
    """

    def __init__(self, function: Callable[Parameters, Result]) -> None:
        functools.update_wrapper(self, function)
        self.plain = function
        self._entries: dict[tuple[type, bool], Callable[..., Result]] = {}
        self._dispatchers: list[Any] = []  # they own the machine code
        _marked.append(function)

    def __call__(self, *args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        rules: Any = args[0]
        key = type(rules), getattr(rules, "board", rules).bit_count() > 64
        entry = self._entries.get(key)
        if entry is None:
            with _compiling:
                if key not in self._entries:
                    self._entries[key] = self._load(args, Word(128 if key[1] else 64))
            entry = self._entries[key]
        return entry(*args, **kwargs)

    def _load(self, args: tuple[Any, ...], word: Word) -> Callable[..., Result]:
        for cls in (State, Grid, Cube):
            bridge.teach_methods(cls)
        while _marked:
            bridge.teach_helpers(_marked.pop())
        parameters = inspect.signature(self.plain).parameters.values()
        shape = tuple(
            bridge.numba_type(value, parameter.annotation, word)
            for value, parameter in zip(args, parameters, strict=True)
        )
        classes = {cls for value in args for cls in bridge.tuple_classes(value)}
        modules = {__name__, self.plain.__module__, *(cls.__module__ for cls in classes)}
        name = f"{self.plain.__name__}-{type(args[0]).__name__}-{word.width}"
        folder = cache_folder(name, modules, repr((self.plain.__module__, shape)))
        options = {"nogil": True, "no_cfunc_wrapper": True, "pipeline_class": KernelCompiler}
        dispatcher = numba.njit(**options, **bridge.OPTIONS)(self.plain)
        dispatcher._cache = _FolderCache(self.plain, folder) if folder else NullCache()
        # The entry point skips Numba's look-up of the arguments' types, which takes ~100 us.
        try:
            entry: Callable[..., Result] = dispatcher.compile(shape)
        except (NumbaError, UnsupportedBytecodeError) as error:
            raise _not_compiled(type(args[0]).__name__, str(error)) from error
        self._dispatchers.append(dispatcher)
        return entry


kernel = Kernel


def _not_compiled(name: str, report: str) -> RulesError:
    """Numba's report runs to a hundred lines. The innermost cause comes just before its place."""
    lines = [line.strip() for line in _COLOUR.sub("", report).splitlines() if line.strip()]
    first = next((n for n, line in enumerate(lines) if line.startswith('File "')), 1)
    gist = "\n  ".join(lines[max(0, first - 1) : first + 1])
    return RulesError(f"{name} cannot be compiled; docs/add-a-game.md says what can:\n  {gist}")


class _FolderCache(FunctionCache):
    """Numba's cache in a folder of our choice. One that is damaged or full only costs a compile."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._py_func = function
        self._impl = object.__new__(self._impl_class)
        self._impl._lineno = function.__code__.co_firstlineno
        self._impl._filename_base = "kernel"
        self._cache_path = str(folder)
        self._cache_file = IndexDataCacheFile(str(folder), "kernel", source_stamp=folder.name)
        self.enable()

    def load_overload(self, shape: Any, context: Any) -> Any:
        try:
            return super().load_overload(shape, context)
        except Exception:  # unpickling a damaged file can raise anything
            return None

    def save_overload(self, shape: Any, result: Any) -> None:
        if self._impl.check_cachable(result):
            with contextlib.suppress(OSError):
                self._cache_file.flush()
                self._cache_file.save(
                    self._index_key(shape, result.codegen), self._impl.reduce(result)
                )
