"""Where machine code is kept between runs.

Numba's own cache watches only the compiled function's file, so it goes stale when a rule changes.
Here each specialisation gets a file named by a hash of every source and type that went into it,
and of the processor that it is for. Nothing here loads Numba.
"""

import contextlib
import functools
import hashlib
import os
import re
import sys
import time
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from fourfold.engine.cache_root import cache_root
from fourfold.saving import replacing

_PACKAGE = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(
    r"^\s*(?:from fourfold([\w.]*) import (\([^)]*\)|.*)|import fourfold([\w.]*))", re.MULTILINE
)
_CHECKSUM_BYTES = 32
_TARGET_VARIABLES = ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "BOUNDSCHECK")

# The files of the engine's kernels that this process has loaded; None for one that has no file.
engine_files: set[Path | None] = set()


def kernel_file(name: str, modules: Iterable[str], settings: str) -> Path | None:
    """The file for one specialisation, or None where it can't be told from a stale one."""
    files = [getattr(sys.modules[module], "__file__", None) for module in modules]
    if not all(file and os.path.isfile(file) for file in files):
        return None  # defined in a notebook or at a prompt: there is no source to watch
    digest = _digest(frozenset(Path(str(file)).resolve() for file in files), settings)
    return cache_root() / "compiled" / f"{name}-{digest}.nbc" if digest else None


def read_checked(file: Path) -> bytes | None:
    """What `write_checked` wrote, unless it is gone or damaged: such machine code would crash."""
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return content if hashlib.sha256(content).digest() == checksum else None


def write_checked(file: Path, content: bytes) -> None:
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as stream:
            stream.write(hashlib.sha256(content).digest() + content)


def note_warmed(subject: str) -> None:
    """Record that the engine's kernels in this process are all that `subject` needs."""
    note, names = _note_file(subject), [file.name for file in engine_files if file]
    if note and None not in engine_files and not is_warmed(subject):
        write_checked(note, "\n".join(sorted(names)).encode())


def is_warmed(subject: str) -> bool:
    """Whether some process has noted `subject`, and its kernels are all still whole."""
    note = _note_file(subject)
    names = note and read_checked(note)
    if not note or not names:
        return False
    return all(read_checked(note.with_name(name)) for name in names.decode().splitlines())


def _note_file(subject: str) -> Path | None:
    from llvmlite import binding

    processor = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    overrides = [os.environ.get(f"NUMBA_{name}") for name in _TARGET_VARIABLES]
    digest = _digest(_engine_sources(), repr((subject, processor, overrides)))
    return cache_root() / "compiled" / f"warmed-{digest}" if digest else None


@functools.cache
def _engine_sources() -> frozenset[Path]:
    folders = [_PACKAGE / "engine", _PACKAGE / "variants", *map(Path, _plug_in_folders())]
    return frozenset(source for folder in folders for source in folder.rglob("*.py"))


def _digest(files: frozenset[Path], settings: str) -> str | None:
    sources = _with_imports(files)
    if any(map(_edited_since_import, sources)):
        return None  # this process may hold the old code, which mustn't pass for the new
    made_of = settings, _versions(), sorted(map(_fingerprint, sources))
    return hashlib.sha256(repr(made_of).encode()).hexdigest()[:20]


@functools.cache
def _versions() -> object:
    return metadata.version("numba"), metadata.version("llvmlite"), sys.version_info[:2]


def _plug_in_folders() -> list[str]:
    return [os.path.realpath(folder) for folder in sys.modules["fourfold.variants"].__path__[1:]]


def _edited_since_import(source: Path) -> bool:
    imported_at: float = sys.modules["fourfold"]._IMPORTED_AT
    return not source.exists() or imported_at < source.stat().st_mtime <= time.time()


@functools.cache
def _fingerprint(source: Path) -> str:
    return hashlib.sha256(source.read_bytes()).hexdigest()


@functools.cache
def _with_imports(files: frozenset[Path]) -> set[Path]:
    """The files, and all that they import from this package, directly or not."""
    found, waiting = set(files), list(files)
    while waiting:
        fresh = _imports(waiting.pop()) - found
        found |= fresh
        waiting += fresh
    return found


@functools.cache
def _imports(source: Path) -> set[Path]:
    found: set[Path] = set()
    if str(source.parent) in _plug_in_folders():
        found |= set(source.parent.rglob("*.py"))  # any of them may be its helper
    for package, names, module in _IMPORT.findall(source.read_text(encoding="utf-8")):
        base = _PACKAGE.joinpath(*(package or module).split("."))
        for target in (base, *(base / name for name in re.findall(r"\w+", names))):
            found |= {p for p in (target.with_suffix(".py"), target / "__init__.py") if p.is_file()}
    return found
