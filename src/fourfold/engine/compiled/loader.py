"""Gives a kernel its machine code: from the cache if that is whole, and otherwise by compiling."""

import inspect
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.errors import NumbaError, UnsupportedBytecodeError
from numba.core.registry import cpu_target

from fourfold.engine.compiled import bridge, cache
from fourfold.engine.compiled.pipeline import KernelCompiler
from fourfold.engine.compiled.word import Word
from fourfold.rules import Cube, Grid, State
from fourfold.rules.errors import RulesError

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_dispatchers: dict[object, Any] = {}  # they own the machine code


def teach(marked: list[tuple[Callable[..., Any], bool]]) -> None:
    """Make these functions callable from compiled code, each inlined or not."""
    for function, inline in marked:
        bridge.teach_marked(function, inline)
    for function, _ in marked:
        bridge.teach_helpers(function)


def load(
    function: Callable[..., Any], args: tuple[Any, ...], width: int, announce: Callable[[], None]
) -> Callable[..., Any]:
    """The entry point for arguments of these types. It skips Numba's look-up, of ~100 us."""
    for cls in (State, Grid, Cube):
        bridge.teach_methods(cls)
    bridge.teach_helpers(function)
    parameters = inspect.signature(function).parameters.values()
    shape = tuple(
        bridge.numba_type(value, parameter.annotation, Word(width))
        for value, parameter in zip(args, parameters, strict=True)
    )
    if (function, shape) not in _dispatchers:
        options = {"nogil": True, "no_cfunc_wrapper": True, "pipeline_class": KernelCompiler}
        dispatcher = numba.njit(**options, **bridge.OPTIONS)(function)
        dispatcher._cache = _FileCache(function, _file_for(function, args, shape, width), announce)
        try:
            dispatcher.compile(shape)
        except (NumbaError, UnsupportedBytecodeError) as error:
            raise _not_compiled(type(args[0]).__name__, str(error)) from error
        _dispatchers[function, shape] = dispatcher
    entry: Callable[..., Any] = _dispatchers[function, shape].overloads[shape].entry_point
    return entry


def _file_for(
    function: Callable[..., Any], args: tuple[Any, ...], shape: object, width: int
) -> Path | None:
    classes = [cls for value in args for cls in bridge.tuple_classes(value)]
    ancestors = {a for cls in classes for a in cls.__mro__ if a not in (tuple, object)}
    modules = {__name__, function.__module__, *(cls.__module__ for cls in ancestors)}
    parts: list[Any] = [function, *classes]
    names = [f"{part.__module__}.{part.__qualname__}" for part in parts]
    if any("<locals>" in name for name in names):
        return None  # one name may stand for many, each with other values closed over
    target = cpu_target.target_context.codegen().magic_tuple()
    settings = repr((names, shape, target, numba.config.BOUNDSCHECK))
    return cache.kernel_file(
        f"{function.__name__}-{type(args[0]).__name__}-{width}", modules, settings
    )


def _not_compiled(name: str, report: str) -> RulesError:
    """Numba's report runs to a hundred lines. The innermost cause comes just before its place."""
    lines = [line.strip() for line in _COLOUR.sub("", report).splitlines() if line.strip()]
    first = next((n for n, line in enumerate(lines) if line.startswith('File "')), 1)
    gist = "\n  ".join(lines[max(0, first - 1) : first + 1])
    return RulesError(f"{name} cannot be compiled; docs/add-a-game.md says what can:\n  {gist}")


class _FileCache(NullCache):
    """Numba's cache as one checked file, or none. A damaged or full disk only costs a compile."""

    def __init__(
        self, function: Callable[..., Any], file: Path | None, announce: Callable[[], None]
    ) -> None:
        self._file, self._announce = file, announce
        self._packer = object.__new__(CompileResultCacheImpl)  # its __init__ would make a folder
        self._packer._lineno = function.__code__.co_firstlineno
        self._is_the_engines = function.__module__.startswith("fourfold.engine.")

    def load_overload(self, shape: Any, context: Any) -> Any:
        if self._is_the_engines:
            cache.engine_files.add(self._file)
        content = self._file and cache.read_checked(self._file)
        if not content:
            self._announce()
            return None
        context.refresh()
        return self._packer.rebuild(context, pickle.loads(content))

    def save_overload(self, shape: Any, result: Any) -> None:
        if self._file and self._packer.check_cachable(result):
            cache.write_checked(self._file, serialize.dumps(self._packer.reduce(result)))
