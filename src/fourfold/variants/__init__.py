"""The games, one file each, found by looking.

The environment variable FOURFOLD_VARIANTS names further folders to look in, separated like PATH.
"""

import os
from functools import cache
from importlib import import_module
from inspect import getmembers, isclass
from pkgutil import iter_modules

from fourfold.rules import Variant
from fourfold.rules.errors import RulesError

_folders = filter(None, os.environ.get("FOURFOLD_VARIANTS", "").split(os.pathsep))
__path__ += dict.fromkeys(os.path.abspath(os.path.expanduser(folder)) for folder in _folders)


@cache
def variant_classes() -> tuple[type[Variant], ...]:
    """Every game, in the order of the menus."""
    modules = [import_module(f"{__name__}.{name}") for name in _module_names()]
    games = [
        member
        for module in modules
        for _, member in getmembers(module, isclass)
        if issubclass(member, Variant) and member.__module__ == module.__name__
    ]
    for game in games:
        unnamed = [field for field in ("name", "title", "summary") if not hasattr(game, field)]
        if lacking := " and ".join([*unnamed, *sorted(game.__abstractmethods__)]):
            raise RulesError(f"{game.__module__}.{game.__name__} must define {lacking}")
    return tuple(sorted(games, key=lambda game: (game.menu_order, game.name)))


def _module_names() -> list[str]:
    names: list[str] = []
    for folder in __path__:
        if not os.path.isdir(folder):
            raise RulesError(f"FOURFOLD_VARIANTS names {folder}, which is not a folder")
        for found in iter_modules([folder]):
            if found.name in names:
                raise RulesError(f"{found.name}.py in {folder} is hidden by another of that name")
            names.append(found.name)
    return names
