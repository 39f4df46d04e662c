"""Puzzles, with everything that judging an answer needs. Only mining and proving load Numba."""

from fourfold.puzzles.collection import GRADES, Collection, read_collection, shipped, shipped_games
from fourfold.puzzles.puzzle import Attempt, Puzzle

__all__ = [
    "GRADES",
    "Attempt",
    "Collection",
    "Puzzle",
    "read_collection",
    "shipped",
    "shipped_games",
]
