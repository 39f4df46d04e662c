"""Whether a position that was given, and not played into, is already over."""

from fourfold.rules.bits import Bits
from fourfold.rules.state import DRAW, FIRST, ONGOING, SECOND, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fourfold.rules.variant import Variant


def lined_players(variant: "Variant", state: State) -> list[int]:
    return [p for p in (FIRST, SECOND) if variant.rules.board.has_line(state.discs_of(p))]


def usual_result(variant: "Variant", state: State) -> int:
    """The rules say what a line means: its owner plays on, and they end the game or don't."""
    lined = lined_players(variant, state)
    if not lined:
        return ONGOING if variant.rules.moves(state.passed()) else DRAW
    owner = state if state.turn in lined else state.passed()
    legal: Bits = variant.rules.moves(owner)
    move = next((move.bit for move in variant.moves if move.bit & legal), None)
    return variant.rules.play(owner, move).result if move else owner.turn
