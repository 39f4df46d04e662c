"""What the general search guesses of each game: one optional file each.

Such a file has `NEEDS`, the trait that a game must declare, and `build(variant)`, which returns an
`Evaluation`. A game without one gets `general`.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from fourfold.engine.evaluation import general
from fourfold.engine.evaluation.interface import Evaluation
from fourfold.rules import Trait, Variant


@lru_cache(maxsize=64)
def evaluation_for(variant: Variant) -> Evaluation:
    fitting = (build for trait, build in _builders().items() if trait in variant.traits)
    return next(fitting, general.build)(variant)


@cache
def _builders() -> dict[Trait, Callable[[Variant], Evaluation]]:
    modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
    return {module.NEEDS: module.build for module in modules if hasattr(module, "NEEDS")}
