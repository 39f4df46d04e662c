"""A short digest of a user's player, so that no run is resumed with another one."""

import contextlib
import hashlib
import inspect
import io
import os
import pickle
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

LIBRARY_FOLDERS = (
    *map(sysconfig.get_path, ("stdlib", "purelib")),
    str(Path(__file__).parents[1]),
    "<frozen",
)


def of_files(paths: Iterable[str], text: str = "") -> str:
    """Of the contents of those that are files. Nothing is run."""
    digest = hashlib.sha256(text.encode(errors="replace"))
    for path in map(os.path.expanduser, paths):
        if os.path.isfile(path):
            with contextlib.suppress(OSError), open(path, "rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:8]


def of_callable(player: object, pickled: bytes) -> str:
    """Of its code and of all that it holds: closures, attributes and the globals that it names."""
    stream = io.BytesIO()
    try:
        _Describer(stream).dump(player)
    except Exception:  # an object's own pickling can raise anything
        return hashlib.sha256(pickled).hexdigest()[:8]
    return hashlib.sha256(stream.getvalue()).hexdigest()[:8]


class _Describer(pickle.Pickler):
    """Leaves out what differs between two processes that hold the same player."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self._seen: set[object] = set()

    def persistent_id(self, value: object) -> object:
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if not isinstance(value, FunctionType | type):
            return None
        if value in self._seen or _is_from_library(value):
            return [value.__qualname__]
        self._seen.add(value)
        if isinstance(value, type):
            members = {n: m for n, m in vars(value).items() if callable(m) or n[:1] != "_"}
            plain = {n: m for n, m in members.items() if not inspect.isdatadescriptor(m)}
            return [value.__bases__, {n: getattr(m, "__func__", m) for n, m in plain.items()}]
        named = [value.__globals__.get(name) for name in _names_in(value.__code__)]
        held = [cell.cell_contents for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, held, named]


def _names_in(code: CodeType) -> list[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


def _is_from_library(value: FunctionType | type) -> bool:
    if isinstance(value, FunctionType):
        return value.__code__.co_filename.startswith(LIBRARY_FOLDERS) and not value.__closure__
    try:
        return inspect.getfile(value).startswith(LIBRARY_FOLDERS)
    except (TypeError, OSError):
        return value.__module__ != "__main__"
