"""Games for tests: every registered one at its extremes, random play, and boards as pictures."""

import csv
import random
from itertools import product
from pathlib import Path

from fourfold import Game, RulesError
from fourfold.notation import read_rules
from fourfold.rules import Choice, LineLength, Size
from fourfold.variants import variant_classes

NAMES = [game.name for game in variant_classes()]
# The smallest; 64 bits exactly; the tallest; the most cells; the widest.
SIZES = ("4x4", "8x7", "4x12", "10x11", "12x9")


def _settings(game):
    """The default; each size and choice alone; each line on a board of either word width."""
    yield game.name
    for option in game.options:
        match option:
            case Size():
                yield from (f"{game.name},size={size}" for size in SIZES)
            case LineLength():
                lines = product(("6x9", "11x10"), (3, 5, 6))
                yield from (f"{game.name},size={size},line={line}" for size, line in lines)
            case Choice():
                yield from (f"{game.name},{option.name}={value}" for value in option.values)


def settings_of(name):
    allowed = []
    for rules in _settings(type(read_rules(name))):
        try:
            allowed.append(read_rules(rules).full_name)
        except RulesError:  # a line too long for the width, say
            continue
    return list(dict.fromkeys(allowed))


def playing(rules, seed):
    """One random game: the same `Game` at its start, and again after every ply."""
    game, chance = Game(rules), random.Random(seed)
    yield game
    while not game.outcome:
        game.play(chance.choice(game.legal_moves()))
        yield game


def played(rules, seed):
    *_, game = playing(rules, seed)
    return game


def table(name):
    """The rows of a file in tests/data, without its heading."""
    with (Path(__file__).parent / "data" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def pictured(picture):
    """`{cell name: player}` from rows of `X` (first), `O` (second) and `.`, the top row first."""
    rows = reversed([line.split() for line in picture.strip().splitlines()])
    return {
        f"{'abcdefghijkl'[column]}{row}": {"X": "first", "O": "second"}[sign]
        for row, signs in enumerate(rows, 1)
        for column, sign in enumerate(signs)
        if sign != "."
    }


def board(game):
    """The same, from a game's state."""
    return {
        cell.name: player
        for cell in game.variant.geometry.cells.values()
        for index, player in enumerate(("first", "second"))
        if game.state.discs_of(index) >> cell.id & 1
    }


def marked(game):
    """The names of the cells in the lines that decided a game."""
    cells = game.variant.geometry.cells
    return " ".join(sorted({cells[cell].name for line in game.deciding_lines() for cell in line}))
