"""Where machine code is kept between runs.

Numba's own cache watches only the compiled function's file, so it goes stale when a rule changes.
Here each specialisation gets a folder named by a hash of every source that went into it. That
also keeps two processes from writing one index, and one game's classes out of another's.
"""

import functools
import hashlib
import os
import re
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import numba
import platformdirs

_PACKAGE = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(
    r"^\s*(?:from fourfold([\w.]*) import (\([^)]*\)|.*)|import fourfold([\w.]*))", re.MULTILINE
)


def cache_root() -> Path:
    chosen = os.environ.get("FOURFOLD_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("fourfold", appauthor=False)


def cache_folder(name: str, modules: Iterable[str], shape: str) -> Path | None:
    """The folder for one specialisation, or None where nothing can be written."""
    files = [getattr(sys.modules[module], "__file__", None) for module in modules]
    if not all(file and os.path.isfile(file) for file in files):
        return None  # defined in a notebook or at a prompt: there is no source to watch
    sources = {source for file in files for source in _with_imports(Path(str(file)).resolve())}
    if any(map(_edited_since_import, sources)):
        return None  # this process may hold the old code, which mustn't pass for the new
    settings = (shape, numba.__version__, sys.version_info[:2], numba.config.BOUNDSCHECK)
    digest = hashlib.sha256(repr((settings, sorted(map(_fingerprint, sources)))).encode())
    folder = cache_root() / "compiled" / f"{name}-{digest.hexdigest()[:20]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def _plug_in_folders() -> list[str]:
    return [os.path.realpath(folder) for folder in sys.modules["fourfold.variants"].__path__[1:]]


def _edited_since_import(source: Path) -> bool:
    imported_at: float = sys.modules["fourfold"]._IMPORTED_AT
    return not source.exists() or imported_at < source.stat().st_mtime <= time.time()


@functools.cache
def _fingerprint(source: Path) -> str:
    return hashlib.sha256(source.read_bytes()).hexdigest()


def _with_imports(source: Path) -> set[Path]:
    """The file, and all that it imports from this package, directly or not."""
    found, waiting = {source}, [source]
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
