"""The empty cells where one more disc would make a line."""

from typing import Literal, NamedTuple

from fourfold.game import Game
from fourfold.rules import Player
from fourfold.rules.bits import indexes
from fourfold.rules.outcome import PLAYERS


class Threat(NamedTuple):
    cell: str
    player: Player
    parity: Literal["odd", "even"] | None  # of its row, from 1 at the bottom, where discs fall


def threats_in(game: Game) -> list[Threat]:
    if game.outcome:
        return []
    board, geometry, state = game.variant.rules.board, game.variant.geometry, game.state
    empty = board.cells & ~state.occupied()
    return [
        Threat(cell.name, player, ("even" if cell.row % 2 else "odd") if geometry.gravity else None)
        for index, player in enumerate(PLAYERS)
        for cell in map(
            geometry.cells.__getitem__, indexes(board.threats(state.discs_of(index), empty))
        )
    ]
