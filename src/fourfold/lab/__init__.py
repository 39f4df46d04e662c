"""Experiments on any game. Each returns a `Report`, and takes the `RunOptions` as keywords."""

from fourfold.lab.board_sizes import sizes
from fourfold.lab.labelling import Labelled, label
from fourfold.lab.matches import match
from fourfold.lab.opening_games import openings
from fourfold.lab.random_play import random_games
from fourfold.lab.report import Report
from fourfold.lab.running import Interrupted, RunOptions
from fourfold.lab.store import load
from fourfold.lab.tournaments import tournament

__all__ = [
    "Interrupted",
    "Labelled",
    "Report",
    "RunOptions",
    "label",
    "load",
    "match",
    "openings",
    "random_games",
    "sizes",
    "tournament",
]
