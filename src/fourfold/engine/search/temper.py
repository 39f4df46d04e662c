"""How far the selective search trusts its estimates. No proof rests on that trust."""

from typing import NamedTuple

from fourfold.rules import Trait, Variant


class Temper(NamedTuple):
    """Scores are on the search's scale, and 0 turns a shortcut off."""

    looking_depth: int  # from this depth up, moves are ordered by the estimates that they lead to
    shortfall: int  # a move loses a ply of depth for each such step that it looks worse than needed
    margin: int  # a position that looks better than needed, by this for each ply left, is left


WARY = Temper(looking_depth=3, shortfall=0, margin=0)
TRUSTING = Temper(looking_depth=2, shortfall=60, margin=60)


def temper_for(variant: Variant, has_net: bool) -> Temper:
    """Trust has won its matches only with a net, and where no attack can upset an estimate."""
    return TRUSTING if has_net and Trait.LINES_LOSE in variant.traits else WARY
