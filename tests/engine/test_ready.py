"""The engine that never waits for the compiler."""

import json
import shutil
from itertools import islice

import pytest

from fourfold import Engine, Game, Limit
from fourfold.engine.compiled import cache
from fourfold.engine.ready import PlainEngine, ReadyEngine, is_compiled, on_compile
from tests.games import NAMES, playing
from tests.programs import run_python

COLD = """
import json, sys
from fourfold import Game, Limit
from fourfold.engine import ready
from fourfold.engine.levels import LEVELS

ready.PLAIN_SECONDS = 0.2
engine, game = ready.ReadyEngine(), Game("pop-out", "4 4 3 3")
print(json.dumps({
    "compiled": ready.is_compiled("pop-out"),
    "moves": [engine.choose(game, level, seed=1) in ("2", "5") for level in LEVELS[1:]],
    "proof": str(engine.solve(Game("pop-out", "4"), Limit(nodes=500))),
    "values": len(engine.analyse(Game("standard"), Limit(nodes=500))),
    "numba": "numba" in sys.modules,
}))
"""


def test_on_an_empty_cache_every_question_is_answered_without_numba(tmp_path):
    assert json.loads(run_python("-c", COLD, FOURFOLD_CACHE=tmp_path).stdout) == {
        "compiled": False,
        "moves": [True] * 3,
        "proof": "first wins within 24 plies",
        "values": 7,
        "numba": False,
    }


@pytest.mark.parametrize("name", NAMES)
def test_medium_and_the_search_are_the_same_in_plain_python(name, general):
    plain, limit = PlainEngine(book=False, table_mb=4), Limit(nodes=1500)
    for game in islice(playing(name, seed=5), 1, 70, 7):
        if not game.outcome:
            assert plain.choose(game, "medium", seed=3) == general.choose(game, "medium", seed=3)
            last = game.copy()
    assert plain.solve(last, limit) == general.solve(last, limit)


def test_the_book_answers_in_plain_python():
    asked = 0
    for seed in range(12):
        for game in islice(playing("standard", seed), 9, 12):
            if not game.outcome:
                plain, full = PlainEngine().solve(game, Limit(nodes=5000)), Engine().solve(game)
                assert (plain.winner, plain.plies, plain.exact) == (full.winner, full.plies, True)
                best = Engine().analyse(game, Limit(nodes=10**7))[plain.move] if seed < 2 else full
                assert (best.winner, best.plies) == (full.winner, full.plies)
                asked += 1
    assert asked > 20


def test_a_game_is_compiled_while_its_kernels_are_whole(tmp_path, monkeypatch):
    game, compiles = Game("pop-out"), []
    Engine().warm(game)
    loaded = {file for file in cache.engine_files if file}
    monkeypatch.setattr(cache, "engine_files", loaded)  # other tests load some that have no file
    monkeypatch.setenv("FOURFOLD_CACHE", str(tmp_path))
    assert not is_compiled("pop-out")
    (tmp_path / "compiled").mkdir()
    copies = [shutil.copy(file, tmp_path / "compiled") for file in loaded]
    Engine().warm(game)
    assert is_compiled("Pop Out")
    assert not is_compiled("anti")

    engine = ReadyEngine()
    with on_compile(compiles.append):
        assert engine.solve(game, Limit(nodes=50_000)).nodes >= 50_000
        engine.analyse(Game("pop-out", "4 3 p4 p3 4 3"), Limit(nodes=5000))
    assert compiles == []

    with open(copies[0], "r+b") as file:
        file.seek(1024)
        file.write(bytes(4096))
    assert not is_compiled("pop-out")
    assert engine.is_ready(game)
