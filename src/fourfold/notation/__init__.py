"""Reading what people type: the names of games, and moves."""

from fourfold.notation.moves import WrittenMove, read_move, read_moves
from fourfold.notation.names import read_rules

__all__ = ["WrittenMove", "read_move", "read_moves", "read_rules"]
