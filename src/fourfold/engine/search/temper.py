"""How far the selective search trusts its estimates. No proof rests on that trust."""

from typing import NamedTuple


class Temper(NamedTuple):
    """Scores are on the search's scale, and 0 turns a shortcut off."""

    looking_depth: int  # from this depth up, moves are ordered by the estimates that they lead to
    shortfall: int  # a move loses a ply of depth for each such step that it looks worse than needed
    margin: int  # a position that looks better than needed, by this for each ply left, is left


WARY = Temper(looking_depth=3, shortfall=0, margin=0)  # for the hand-written evaluations
TRUSTING = Temper(looking_depth=3, shortfall=0, margin=0)  # for a net
