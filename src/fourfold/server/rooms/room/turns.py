"""Where a game's turns begin. The rules say: one may hold several plies, or follow a lost one."""

from fourfold.game import Game
from fourfold.rules import Player
from fourfold.rules.outcome import PLAYERS


def has_moved(game: Game, side: Player) -> bool:
    return any(PLAYERS[state.turn] is side for state in game.states[:-1])


def turn_start(game: Game, ply: int) -> int:
    """The number of plies before the turn that holds this one. Plies count from 0."""
    states, moves = game.states, game.moves
    while ply > 0 and not game.variant.ends_turn(states[ply - 1], moves[ply - 1]):
        ply -= 1
    return max(ply, 0)


def latest_turn_start(game: Game, side: Player) -> int:
    """The number of plies before the latest turn in which this side has played."""
    states = game.states[:-1]
    return turn_start(game, max(n for n, state in enumerate(states) if PLAYERS[state.turn] is side))
