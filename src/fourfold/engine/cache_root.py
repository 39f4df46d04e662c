"""Where the engine keeps what it compiles. The server asks too, and must not wait for NumPy."""

import os
from pathlib import Path

import platformdirs


def cache_root() -> Path:
    chosen = os.environ.get("FOURFOLD_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("fourfold", appauthor=False)
