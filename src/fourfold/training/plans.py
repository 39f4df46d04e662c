"""Simple plans, which answer a move without a thought: the engine's sparring partners."""

from collections.abc import Callable
from random import Random

from fourfold.engine.pruning import pruning_for
from fourfold.game import Game
from fourfold.rules import Move, Variant

Point = tuple[int, int]  # a column and a row

# Where each plan answers a move at (x, y), on a board w wide and h high.
PLANS: dict[str, Callable[[int, int, int, int], Point]] = {
    "mirror": lambda x, y, w, h: (w - 1 - x, y),
    "on top": lambda x, y, w, h: (x, (y + 1) % h),
    "partner column": lambda x, y, w, h: (min(x ^ 1, w - 1), y),
    "half a board away": lambda x, y, w, h: ((x + w // 2) % w, y),
    "next column": lambda x, y, w, h: ((x + 1) % w, y),
    "partner but one": lambda x, y, w, h: (x ^ 2 if x ^ 2 < w else x, y),
    "half turn": lambda x, y, w, h: (w - 1 - x, h - 1 - y),
    "always the centre": lambda x, y, w, h: (w // 2, y),
}
# Training never meets the others, so that they can test what it has learned.
TRAINED_AGAINST = ("mirror", "on top", "partner column")


def replies(variant: Variant, plan: str) -> dict[Move, Move]:
    """The plan's answer to each move: one of the same kind, in the same layer."""
    geometry = variant.geometry
    spots = {}
    for move in variant.moves:
        if move.cell is not None:
            spots[move] = geometry.cells[move.cell][2:]
        elif move.column is not None:
            spots[move] = move.column, 0, 0
    move_at = {(move.kind.name, *spot): move for move, spot in spots.items()}
    height = 1 if geometry.gravity else geometry.height
    return {
        move: move_at.get((move.kind.name, *PLANS[plan](x, y, geometry.width, height), layer), move)
        for move, (x, y, layer) in spots.items()
    }


def planned_move(game: Game, answers: dict[Move, Move], chance: Random) -> Move:
    """The plan's answer; or any sound move, if that is illegal, misses a win or loses at once."""
    variant, state = game.variant, game.state
    sound = pruning_for(variant).worthwhile(variant.rules, state, variant.rules.moves(state))
    answer = answers.get(game.moves[-1]) if game.moves else None
    if answer and answer.bit & sound:
        return answer
    return chance.choice([move for move in game.legal_moves() if move.bit & sound])
