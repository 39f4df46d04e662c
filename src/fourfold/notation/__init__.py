"""Reading what people type and paste: the names of games, moves, positions, boards and links."""

from fourfold.notation.boards import read_start
from fourfold.notation.moves import WrittenMove, read_move, read_moves
from fourfold.notation.names import read_rules
from fourfold.notation.positions import PositionError, write_position

__all__ = [
    "PositionError",
    "WrittenMove",
    "read_move",
    "read_moves",
    "read_rules",
    "read_start",
    "write_position",
]
