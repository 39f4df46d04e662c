"""The files in examples/, run as their readers would run them."""

import json
import re

import httpx

from fourfold import Game
from tests.programs import ROOT, run_python
from tests.server.forked import ForkedServer
from tests.server.live import LiveServer, eventually

EXAMPLES = ROOT / "examples"
WITH_STEAL = {"FOURFOLD_VARIANTS": str(EXAMPLES / "variants")}
BEFORE_THE_STEAL = "1 4 4 1 2 2 3 3"


def test_the_agent_learns_to_beat_random_play():
    out = run_python(EXAMPLES / "learn_to_beat_random.py", OMP_NUM_THREADS=1).stdout
    untrained, *_, trained = map(int, re.findall(r"wins (\d+)%", out))
    assert untrained < 60
    assert trained > 85


def test_the_bot_plays_a_whole_game_on_the_site(tmp_path):
    with ForkedServer(tmp_path / "games.db", engine=False) as server:
        out = run_python(EXAMPLES / "site_bot.py", server.url, "easy", no_proxy="127.0.0.1").stdout
    moves, ending = out.splitlines()
    assert ending.endswith(f"Winner: {Game('pop-out', moves).outcome.winner or 'nobody'}.")


def test_a_tenth_game_plays_in_the_library_and_the_engine():
    script = f"""
import json
from fourfold import Engine, Game, Limit
game, engine = Game("steal", "{BEFORE_THE_STEAL}"), Engine()
verdict = engine.solve(game, Limit(nodes=10_000))
duel = Game("steal")
while not duel.outcome:
    duel.play(engine.choose(duel, "medium" if duel.turn == "first" else "easy", seed=1))
game.play(verdict.move)
print(json.dumps([verdict.winner, verdict.plies, verdict.move, game.status(), len(duel.moves) > 6]))
"""
    told = json.loads(run_python("-c", script, **WITH_STEAL).stdout)
    assert told == ["first", 1, "p4", "Red wins with four in a row.", True]


def test_a_tenth_game_plays_through_the_api(tmp_path):
    wanted = {"rules": "steal", "opponent": "medium", "side": "second", "moves": BEFORE_THE_STEAL}
    with (
        LiveServer(tmp_path / "games.db", environment=WITH_STEAL) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        room = client.post("/api/rooms", json=wanted).raise_for_status().json()["room"]
        eventually(lambda: client.get(f"/api/rooms/{room}").json()["outcome"], seconds=300)
        end = client.get(f"/api/rooms/{room}").json()
    assert (end["moves"][-1], end["outcome"]["winner"]) == ("p4", "first")


def test_the_kaggle_agent_beats_chance():
    out = run_python(EXAMPLES / "kaggle_connectx.py").stdout
    assert out.endswith("Red wins with four in a row.\n")
