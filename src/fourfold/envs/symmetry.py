"""A board's symmetry, as it acts on observations and actions."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold.notation.positions import reading_order
from fourfold.rules import Move, Variant


class Symmetry:
    """Each method takes one item or a batch of them, and returns a new array."""

    def __init__(self, variant: Variant, images: dict[int, int]) -> None:
        places = {cell.id: place for place, cell in enumerate(reading_order(variant))}
        self._cell_sources = np.argsort([places[images[cell]] for cell in places])
        actions = {(m.kind, m.cell, m.column): action for action, m in enumerate(variant.moves)}
        self._actions = np.array([actions[_image(variant, images, m)] for m in variant.moves])
        self._action_sources = np.argsort(self._actions)

    def observation(self, observations: ArrayLike) -> NDArray[Any]:
        """What is observed of the position's image."""
        given = np.asarray(observations)
        cells = given.reshape(*given.shape[:-3], len(self._cell_sources), given.shape[-1])
        return cells[..., self._cell_sources, :].reshape(given.shape)

    def action(self, actions: ArrayLike) -> Any:
        """The action that does the same in the image."""
        return self._actions[np.asarray(actions)]

    def policy(self, values: ArrayLike) -> NDArray[Any]:
        """A mask, a policy or any array with a value for each action, for the image."""
        return np.asarray(values)[..., self._action_sources]


def _image(variant: Variant, images: dict[int, int], move: Move) -> tuple[Any, Any, Any]:
    if move.cell is not None:
        return move.kind, images[move.cell], None
    if move.column is None:
        return move.kind, None, None
    geometry = variant.geometry
    return move.kind, None, geometry.cells[images[geometry.at(move.column, 0)]].column
