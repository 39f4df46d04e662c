"""Finds the net for a set of rules: the user's own, or else a shipped one."""

import os
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

import platformdirs

from fourfold.engine.net.weights import Weights, read_weights
from fourfold.rules import Variant

SHIPPED = Path(__file__).with_name("shipped")


def own_folder() -> Path:
    """Where training leaves its nets, since the package may be read-only."""
    chosen = os.environ.get("FOURFOLD_NETS")
    return Path(chosen or platformdirs.user_data_path("fourfold", appauthor=False) / "nets")


def file_name(variant: Variant) -> str:
    return quote(variant.full_name, safe=",=") + ".net"


def weights_for(variant: Variant) -> Weights | None:
    """The net in use, if any. Raises WeightsError if its file is damaged or for other rules."""
    return weights_in(own_folder(), variant) or weights_in(SHIPPED, variant)


def weights_in(folder: Path, variant: Variant) -> Weights | None:
    path = folder / file_name(variant)
    try:
        found = path.stat()
    except OSError:
        return None
    return _read(path, variant, (found.st_ino, found.st_mtime_ns, found.st_size))


@lru_cache(maxsize=16)
def _read(path: Path, variant: Variant, edition: object) -> Weights:
    """`edition` changes with the file, so that a running engine takes up a new net."""
    return read_weights(path, variant)
