"""Played positions with their values, as NumPy arrays to learn from."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap

from fourfold.envs.encoding import Encoding
from fourfold.game import Game
from fourfold.records import read_records


def save_positions(records: str | os.PathLike[str], folder: Path) -> None:
    """Write a row for each ply of the games that the rules ended: a forfeit says nothing of value.

    The file is read twice, so that the arrays go straight to disk. Each of the games' rules gets
    a folder of its own where there are several, since their arrays differ in shape.
    """
    plies: dict[str, int] = {}
    for _, game in _finished(records):
        plies[game.rules] = plies.get(game.rules, 0) + len(game.moves)
    writers = {
        rules: _Arrays(folder / rules if len(plies) > 1 else folder, rules, rows)
        for rules, rows in plies.items()
    }
    for number, game in _finished(records):
        writers[game.rules].add(number, game)


def _finished(records: str | os.PathLike[str]) -> Iterator[tuple[int, Game]]:
    if os.path.getsize(records):
        for number, record in enumerate(read_records(Path(records)), 1):
            if record.game.outcome:
                yield number, record.game


class _Arrays:
    def __init__(self, folder: Path, rules: str, rows: int) -> None:
        folder.mkdir(exist_ok=True)
        self._encoding = encoding = Encoding(rules)
        layout = {
            "observations": (np.int8, encoding.shape),
            "action_masks": (np.int8, (len(encoding.moves),)),
            "actions": (np.int16, ()),
            "values": (np.int8, ()),
            "game_numbers": (np.int64, ()),
        }
        self._arrays = [
            open_memmap(folder / f"{name}.npy", "w+", dtype, (rows, *shape))
            for name, (dtype, shape) in layout.items()
        ]
        self._row = 0

    def add(self, number: int, finished: Game) -> None:
        encoding, game = self._encoding, finished.after(0)
        winner = finished.outcome and finished.outcome.winner
        for move in finished.moves:
            value = 0 if winner is None else 1 if winner is game.turn else -1
            row = encoding.observe(game), encoding.mask(game), encoding.action(move), value, number
            for array, entry in zip(self._arrays, row, strict=True):
                array[self._row] = entry
            self._row += 1
            game.play(move)
