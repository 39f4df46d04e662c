"""What a proof and its checker need to know of positions, from the plain rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from fourfold.game import Game
from fourfold.rules import Bits, Move, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.common import DRAWING_OCCURRENCE

Key = tuple[int, int, int, int]  # a state's `own`, `other`, `barred` and `memo`


def legal_moves(variant: Variant, state: State) -> Iterator[Move]:
    legal = variant.rules.moves(state)
    return (move for move in variant.moves if move.bit & legal)


def winning_move(variant: Variant, state: State) -> Move | None:
    """A move that wins on the spot, if the player to move has one."""
    for move in legal_moves(variant, state):
        if variant.rules.play(state, move.bit).result == state.turn:
            return move
    return None


def spent_positions(game: Game) -> frozenset[State]:
    """The positions that would draw by repetition if the game came to them again."""
    seen = Counter(game.states)
    return frozenset(state for state in seen if seen[state] + 1 >= DRAWING_OCCURRENCE)


class Symmetries:
    """A game's symmetries, numbered. Spent positions break them, and leave only the identity."""

    def __init__(self, variant: Variant, spent: frozenset[State] = frozenset()) -> None:
        maps = self._maps = variant.symmetries()[: 1 if spent else None]
        self._least_of = lru_cache(4096)(self._least)  # all replies leave `own` as it was
        self._forward = [{m: _moved(variant, image, m) for m in variant.moves} for image in maps]
        self._backward = [{to: move for move, to in moves.items()} for moves in self._forward]

    def least_image(self, state: State) -> tuple[Key, int]:
        """The key of the state's least image, and the number of a symmetry that gives it."""
        own, symmetries = self._least_of(state.own)
        other, barred, symmetry = min(
            (self._image(s, state.other), self._image(s, state.barred), s) for s in symmetries
        )
        return (own, other, barred, state.memo), symmetry

    def _least(self, cells: Bits) -> tuple[Bits, list[int]]:
        places = list(indexes(cells))
        images = [sum([1 << image[place] for place in places]) for image in self._maps]
        least = min(images)
        return least, [symmetry for symmetry, image in enumerate(images) if image == least]

    def _image(self, symmetry: int, cells: Bits) -> Bits:
        return sum(1 << self._maps[symmetry][cell] for cell in indexes(cells))

    def to_image(self, symmetry: int, moves: Iterable[Move]) -> tuple[Move, ...]:
        return tuple(self._forward[symmetry][move] for move in moves)

    def from_image(self, symmetry: int, moves: Iterable[Move]) -> tuple[Move, ...]:
        return tuple(self._backward[symmetry][move] for move in moves)


def _moved(variant: Variant, image: dict[int, int], move: Move) -> Move:
    if move.cell is not None:
        return variant.move_of_bit[1 << image[move.cell]]
    if move.column is not None:
        foot = variant.geometry.at(move.column, 0)
        return variant.move_of_bit[move.bit >> foot << image[foot]]
    return move
