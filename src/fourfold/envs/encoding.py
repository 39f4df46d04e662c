"""Positions and moves as arrays, in one layout for every game and every environment."""

from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.envs.symmetry import Symmetry
from fourfold.game import Game, check_type
from fourfold.notation import read_move, read_rules
from fourfold.notation.positions import reading_order
from fourfold.rules import DRAW, ONGOING, Move, Player, State, Variant
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.rules.outcome import PLAYERS

Planes = NDArray[np.int8]

OWN, OTHER, BARRED, IS_FIRST, TO_MOVE, MEMO = range(6)


def encode(state: State, observer: int, cells: NDArray[np.int64], planes: Planes) -> None:
    """Fill `planes[place, plane]`, which is all zeros. The batched environment compiles this.

    `cells[place]` holds the bit indexes of a cell and of its column's foot.
    """
    own, other = state.discs_of(observer), state.discs_of(1 - observer)
    to_move = state.result == ONGOING and state.turn == observer
    for place in range(len(cells)):
        cell = int(cells[place, 0])
        if (own >> cell) & 1:
            planes[place, OWN] = 1
        elif (other >> cell) & 1:
            planes[place, OTHER] = 1
        if state.barred and (state.barred >> int(cells[place, 1])) & 1:
            planes[place, BARRED] = 1
    planes[:, IS_FIRST] = 1 - observer
    planes[:, TO_MOVE] = to_move
    for bit in range(planes.shape[1] - MEMO):
        planes[:, MEMO + bit] = (state.memo >> bit) & 1


class Encoding:
    """An observation is `[row, column, plane]`, top row first. An action indexes `moves`.

    The layers of a cube follow each other down the rows.
    """

    def __init__(self, rules: str | Variant = "pop-out") -> None:
        self.variant = variant = rules if isinstance(rules, Variant) else read_rules(rules)
        geometry = variant.geometry
        self.moves: tuple[Move, ...] = variant.moves
        self.shape = (geometry.layers * geometry.height, geometry.width, MEMO + variant.memo_bits)
        order = reading_order(variant)
        self.cells = np.array([(c.id, geometry.at(c.column, 0, c.layer)) for c in order], np.int64)
        self._actions = {move: action for action, move in enumerate(self.moves)}

    def __repr__(self) -> str:
        return f"Encoding({self.variant.full_name!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Encoding):
            return NotImplemented
        return self.variant.full_name == other.variant.full_name

    def __hash__(self) -> int:
        return hash(self.variant.full_name)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.variant.full_name,)

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """Each way to turn a position into one of the same value, the identity first."""
        return tuple(Symmetry(self.variant, mapping) for mapping in self.variant.symmetries())

    def observe(self, game: Game, player: Player | str | None = None) -> Planes:
        """The position as `player` sees it; by default, the player to move. A new array."""
        self.check_game(game)
        if player not in (None, *PLAYERS):
            raise FourfoldError(f'a player is "first" or "second", not {quoted(player)}')
        # A state does not know of a draw by repetition, after which nobody is to move.
        state = game.state.ended(DRAW) if game.outcome else game.state
        self.check_memo(state.memo)
        planes = np.zeros((len(self.cells), self.shape[2]), np.int8)
        observer = state.turn if player is None else PLAYERS.index(Player(player))
        encode(state, observer, self.cells, planes)
        return planes.reshape(self.shape)

    def mask(self, game: Game) -> NDArray[np.int8]:
        """1 for each legal action."""
        self.check_game(game)
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._actions[move] for move in game.legal_moves()]] = 1
        return mask

    def action(self, move: str) -> int:
        check_type("a move", move, str)
        named = self.variant.move_named.get(move) or read_move(self.variant, move).move
        return self._actions[named]

    def move(self, action: object) -> Move:
        if isinstance(action, np.ndarray) and action.shape == ():
            action = action.item()
        last = len(self.moves) - 1
        if (
            isinstance(action, Integral)
            and not isinstance(action, bool)
            and 0 <= int(action) <= last
        ):
            return self.moves[int(action)]
        raise FourfoldError(f"an action is a whole number from 0 to {last}, not {quoted(action)}")

    def check_memo(self, memo: int) -> None:
        if memo >> self.variant.memo_bits:
            raise FourfoldError(
                f"{self.variant.name} remembers more than its memo_bits say, so an observation "
                f"would miss some of the position; it needs at least {memo.bit_length()}"
            )

    def check_game(self, game: Game) -> None:
        check_type("a game", game, Game)
        if game.rules != self.variant.full_name:
            raise FourfoldError(
                f"this is the encoding of {self.variant.full_name}, not {game.rules}"
            )
