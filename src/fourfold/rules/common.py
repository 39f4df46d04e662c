"""The rules that all games share."""

from fourfold.rules.board import Board
from fourfold.rules.state import DRAW, State

# These two need the game's history, so `Game` and the engine apply them, not the variants.
DRAWING_OCCURRENCE = 3
MAX_PLIES = 1000


def judge(board: Board, state: State) -> State:
    """End a turn that added a disc: a line wins, a full board draws, or else the turn passes."""
    if board.has_line(state.own):
        return state.won()
    if state.occupied() == board.cells:
        return state.ended(DRAW)
    return state.passed()
