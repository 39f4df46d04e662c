"""A net's arithmetic, and that the worst of nets can mislead no proof."""

from itertools import islice

import numpy as np
import pytest

from fourfold import Game, Limit
from fourfold.engine.net.inputs import planes, sight_of
from fourfold.engine.net.library import file_name
from fourfold.engine.net.scoring import net_score, new_net, weight_count
from fourfold.engine.net.weights import Weights, write_weights
from fourfold.engine.ready import PlainEngine
from tests.engine.minimax import endings, value
from tests.games import NAMES, playing


def noise(variant, most):
    chance = np.random.default_rng(1)
    return chance.integers(-most, most, weight_count(variant), endpoint=True).astype(np.int16)


def install_noise(folder, monkeypatch, rules, most):
    variant = Game(rules).variant
    monkeypatch.setenv("FOURFOLD_NETS", str(folder))
    write_weights(folder / file_name(variant), Weights(variant.full_name, noise(variant, most)))


@pytest.mark.parametrize("name", NAMES)
def test_a_score_does_not_depend_on_the_positions_seen_before(name):
    variant = Game(name).variant
    weights, scores = noise(variant, 100), set()
    running = new_net(variant, weights)
    for game in islice(playing(name, seed=2), 60):
        if not game.outcome:
            scores.add(score := net_score(variant.rules, running, game.state))
            assert score == net_score(variant.rules, new_net(variant, weights), game.state)
    assert len(scores) > 3


def test_it_sees_threats_and_lines_that_lack_two():
    def seen(moves, plane):
        game = Game("standard", moves)
        bits = planes(game.variant.rules, sight_of(game.variant), game.state)[plane]
        return {cell.name for cell in game.variant.geometry.cells.values() if bits >> cell.id & 1}

    red_threats, red_near, yellow_near = 2, 8, 9
    assert seen("2 2 3 3 4", red_threats) == {"a1", "e1"}
    assert seen("1 7 2 7", red_near) == {"c1", "d1"}
    assert seen("1 7 2 7", yellow_near) == {"g3", "g4"}


@pytest.mark.parametrize("most", [100, 32767])
@pytest.mark.parametrize("rules", ["pop-out", "rowtris"])
def test_machine_code_and_plain_python_agree_even_where_sums_wrap(
    general, tmp_path, monkeypatch, rules, most
):
    install_noise(tmp_path, monkeypatch, rules, most)
    game, limit = Game(rules, "4 4 3"), Limit(nodes=400)
    assert PlainEngine(book=False, table_mb=4).solve(game, limit) == general.solve(game, limit)


@pytest.mark.parametrize("most", [100, 32767])
def test_a_wild_net_proves_nothing_false(general, tmp_path, monkeypatch, most):
    rules, results = "standard,size=4x4", set()
    install_noise(tmp_path, monkeypatch, rules, most)
    assert not general.solve(Game(rules), Limit(nodes=300)).proven
    for game in endings(rules, range(12), last=7):
        if len(game.moves) >= 9:
            verdict = general.solve(game, Limit(nodes=100_000))
            results.add(verdict.winner)
            assert (verdict.proven, verdict.winner, verdict.plies) == (True, *value(game, 7)), game
    assert len(results) == 3
