"""The games, one file each, found by looking.

The environment variable FOURFOLD_VARIANTS names further folders to look in, separated like PATH.
"""

import os
from functools import cache
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules

from fourfold.rules import Variant

__path__ += filter(None, os.environ.get("FOURFOLD_VARIANTS", "").split(os.pathsep))


@cache
def variant_classes() -> tuple[type[Variant], ...]:
    """Every game, in the order of the menus."""
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    games = [
        member
        for module in modules
        for _, member in getmembers(module, isclass)
        if issubclass(member, Variant) and member.__module__ == module.__name__
    ]
    return tuple(sorted(games, key=lambda game: (game.menu_order, game.name)))
