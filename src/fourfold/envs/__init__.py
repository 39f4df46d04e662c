"""Environments for learning agents. Each is loaded on first use, with the library that it needs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fourfold.envs.encoding import Encoding
from fourfold.envs.extra import need

if TYPE_CHECKING:
    from fourfold.envs.batch import BatchEnv
    from fourfold.envs.two_player import TwoPlayerEnv
    from fourfold.envs.versus import VersusEnv

__all__ = ["BatchEnv", "Encoding", "TwoPlayerEnv", "VersusEnv"]

_HOMES = {
    "BatchEnv": ("batch", "numba"),
    "TwoPlayerEnv": ("two_player", "pettingzoo"),
    "VersusEnv": ("versus", "gymnasium"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, library = _HOMES[name]
    need(library)
    return getattr(import_module(f"{__name__}.{module}"), name)


def __dir__() -> list[str]:
    return __all__
