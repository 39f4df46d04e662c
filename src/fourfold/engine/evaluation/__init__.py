"""What the general search knows of each game: one optional file for each class of rules.

Such a file has `RULES`, the class that it is for, and `build(variant)`, which returns an
`Evaluation`. A game without one gets `general`.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from fourfold.engine.evaluation import general
from fourfold.engine.evaluation.interface import Evaluation
from fourfold.rules import Variant


@lru_cache(maxsize=64)
def evaluation_for(variant: Variant) -> Evaluation:
    return _builders().get(type(variant.rules), general.build)(variant)


@cache
def _builders() -> dict[type, Callable[[Variant], Evaluation]]:
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {module.RULES: module.build for module in modules if hasattr(module, "RULES")}
