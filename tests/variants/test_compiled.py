"""The compiled rules are the plain rules, in every game and in both word widths."""

import pytest

from fourfold import Game
from fourfold.engine.compiled import kernel
from fourfold.engine.perft import perft
from fourfold.rules import Bits, State
from tests.games import NAMES, played, settings_of, table


@kernel
def step(rules, state: State, move: Bits):
    return rules.moves(state), rules.play(state, move)


@pytest.mark.parametrize("name", NAMES)
def test_compiled_equals_plain_ply_by_ply(name):
    for setting in settings_of(name):
        for seed in range(10):
            game = played(setting, seed)
            rules = game.variant.rules
            for state, move in zip(game.states, game.moves, strict=False):
                assert step(rules, state, move.bit) == step.plain(rules, state, move.bit), game


@pytest.mark.parametrize(
    ("rules", "moves", "counts"),
    [pytest.param(*row, id=f"{row[0]}: {len(row[1].split())}") for row in table("perft.tsv")],
)
def test_perft(rules, moves, counts):
    game, expected = Game(rules, moves), list(map(int, counts.split()))
    assert [perft(game, depth) for depth in range(1, len(expected) + 1)] == expected


@pytest.mark.parametrize(("depth", "count"), [(7, 823_536), (8, 5_673_234), (9, 39_394_572)])
def test_deep_perft(depth, count):
    assert perft(Game("standard"), depth) == count
