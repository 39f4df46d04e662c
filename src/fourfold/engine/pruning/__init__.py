"""The moves that a search may leave out. Proofs rest on this, so it goes by declared traits."""

from fourfold.engine.pruning.drops import ClearingPruning, DropPruning, LosingLinePruning
from fourfold.engine.pruning.general import CellPruning, NoPruning, TrialPruning
from fourfold.engine.pruning.interface import Pruning
from fourfold.engine.pruning.pops import PopPruning, PowerPruning
from fourfold.rules import Trait, Variant

_BY_TRAIT: dict[Trait, Pruning] = {
    Trait.PLAIN_DROPS: DropPruning(),
    Trait.OWN_POPS: PopPruning(),
    Trait.KEPT_POPS: NoPruning(),
    Trait.POWER_DISCS: PowerPruning(),
    Trait.CLEARING_ROWS: ClearingPruning(),
    Trait.LINES_LOSE: LosingLinePruning(),
    Trait.LASTING_CELLS: CellPruning(),
}


def pruning_for(variant: Variant) -> Pruning:
    fitting = (pruning for trait, pruning in _BY_TRAIT.items() if trait in variant.traits)
    return next(fitting, TrialPruning())
