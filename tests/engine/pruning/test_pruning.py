"""Pruning runs as plain Python here, so every size and line can be tried."""

import pytest

from fourfold.engine.pruning import pruning_for
from fourfold.rules import ONGOING
from tests.games import NAMES, playing, settings_of


def soon(variant, state, move):
    """How good a move is for its player within two plies: 2 wins at once, -2 loses at once."""
    rules = variant.rules
    after = rules.play(state, move)
    if after.result != ONGOING:
        return {state.turn: 2, 1 - state.turn: -2}.get(after.result, 0)
    replies = rules.moves(after)
    results = {rules.play(after, m.bit).result for m in variant.moves if m.bit & replies}
    if after.turn in results:
        return 1 if after.turn == state.turn else -1
    return 0


@pytest.mark.parametrize("name", NAMES)
def test_a_move_is_left_out_only_if_a_kept_one_is_surely_as_good(name):
    left_out = 0
    for seed, rules in enumerate(settings_of(name) + [name] * 3):
        for game in playing(rules, seed):
            variant, state = game.variant, game.state
            if game.outcome:
                break
            legal = variant.rules.moves(state)
            kept = pruning_for(variant).worthwhile(variant.rules, state, legal)
            assert kept, game
            assert not kept & ~legal, game
            if kept == legal:
                continue
            left_out += 1
            values = {m.bit: soon(variant, state, m.bit) for m in game.legal_moves()}
            best = max(value for move, value in values.items() if move & kept)
            assert best == max(values.values()), game
            assert best > 0 or all(v < 0 for move, v in values.items() if not move & kept), game
    assert left_out or name == "pop-ten"
