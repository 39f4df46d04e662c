"""What every game is made of: boards, states, moves, effects and the variant interface.

Nothing here imports Numba. The methods of the named tuples are written so that the engine can
compile them as they stand; docs/add-a-game.md lists what that allows.
"""

from fourfold.rules.bits import Bits
from fourfold.rules.board import Board
from fourfold.rules.common import judge
from fourfold.rules.cube import Cube
from fourfold.rules.display import Counter, Mark, TrayDisc
from fourfold.rules.effects import Disc, Effect, Place, Remove, Shift
from fourfold.rules.grid import Grid
from fourfold.rules.manual import Example, Known, Passage
from fourfold.rules.moves import DROP, PLACE, POP, Control, Move, MoveKind
from fourfold.rules.options import Choice, LineLength, Size
from fourfold.rules.outcome import Outcome, Player
from fourfold.rules.remembered import Remembered
from fourfold.rules.state import DRAW, FIRST, ONGOING, SECOND, State
from fourfold.rules.traits import Trait, declares
from fourfold.rules.variant import Rules, Variant

__all__ = [
    "DRAW",
    "DROP",
    "FIRST",
    "ONGOING",
    "PLACE",
    "POP",
    "SECOND",
    "Bits",
    "Board",
    "Choice",
    "Control",
    "Counter",
    "Cube",
    "Disc",
    "Effect",
    "Example",
    "Grid",
    "Known",
    "LineLength",
    "Mark",
    "Move",
    "MoveKind",
    "Outcome",
    "Passage",
    "Place",
    "Player",
    "Remembered",
    "Remove",
    "Rules",
    "Shift",
    "Size",
    "State",
    "Trait",
    "TrayDisc",
    "Variant",
    "declares",
    "judge",
]
