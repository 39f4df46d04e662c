"""Any change to the search or to an evaluation shows here. Renew the figures only on purpose."""

import json
import subprocess
import sys
from unittest.mock import patch

from fourfold import Engine, Game, Limit
from fourfold.engine.compiled import on_compile
from fourfold.engine.net import library
from fourfold.engine.solvers import interface
from tests.games import NAMES

WRITTEN = {
    "pop-out": "not proven (+0.05) at 8: 4 3 5 3; 144",
    "standard": "not proven (+0.04) at 8: 4 5 3 5; 137",
    "pop-ten": "not proven (+0.00) at 8: p2 p2 p2 p1; 75",
    "five-in-a-row": "not proven (+0.00) at 8: 5 5 5 5; 170",
    "power-up": "not proven (+0.08) at 5: 4 5 2 3; 1455",
    "anti": "not proven (-0.07) at 9: 8 1 2 8; 202",
    "rowtris": "not proven (+0.03) at 8: 5 4 7 4; 187",
    "qubic": "not proven (+0.11) at 5: 4d4 4d1 4a4 4a1; 4542",
    "spider": "not proven (+0.04) at 6: a5 b5 a4 a6; 1032",
}
LEARNED = {
    "anti": "not proven (-0.28) at 10: 8 1 2 1; 188",
    "five-in-a-row": "not proven (-0.10) at 9: 5 5 5 7; 191",
    "pop-out": "not proven (+0.83) at 10: 4 4 4 6; 135",
    "pop-ten": "not proven (+0.04) at 9: p2 p4 p2 4; 67",
    "power-up": "not proven (+0.88) at 5: wall4 5 wall6 3; 598",
    "rowtris": "not proven (-0.11) at 9: 4 4 4 4; 179",
    "spider": "not proven (+0.28) at 6: e1 e2 a5 a4; 1681",
    "standard": "not proven (+0.25) at 10: 4 3 3 3; 129",
}
SIGNATURES = {"written": WRITTEN, "learned": LEARNED}


def signature(engine, name):
    game = Game(name)
    game.fill_setup(seed=1)
    engine.clear()
    verdict = engine.solve(game, Limit(nodes=30_000))
    fixed = engine.solve(game, Limit(plies=3))
    return f"{verdict} at {verdict.depth}: {' '.join(verdict.line[:4])}; {fixed.nodes}"


def signatures(engine):
    with patch.object(library, "weights_in", return_value=None):
        written = {name: signature(engine, name) for name in NAMES}
    nets = [file.stem for file in library.SHIPPED.glob("*.net")]
    return {"written": written, "learned": {name: signature(engine, name) for name in sorted(nets)}}


def test_the_signatures(general):
    assert signatures(general) == SIGNATURES


def test_a_fresh_process_runs_the_cached_code_with_the_same_results(general):
    for name in NAMES:
        general.warm(Game(name))
    ran = subprocess.run(
        [sys.executable, "-m", "tests.engine.search.test_signature"],
        capture_output=True,
        text=True,
        timeout=300,
        check=True,
    )
    assert json.loads(ran.stdout) == {"compiled": [], "signatures": SIGNATURES}


if __name__ == "__main__":
    interface.SOLVERS, compiles = (), []
    with on_compile(compiles.append):
        found = signatures(Engine(table_mb=4))
    print(json.dumps({"compiled": compiles, "signatures": found}))
