import os
import runpy
import subprocess
import sys
from itertools import count
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

from tests.programs import ROOT
from tests.server.live import eventually
from tests.server.members import member
from tests.server.people import Visitor, accepted


def test_the_example_bot_plays_on_when_every_other_answer_is_lost(lone, capsys):
    play = runpy.run_path(ROOT / "examples/site_bot.py")["play"]
    host, requests = Visitor(lone.a).create(side="second"), count()

    def lossy(request, timeout):
        answer = build_opener(ProxyHandler({})).open(request, timeout=timeout)
        if next(requests) % 2:
            return answer
        answer.close()
        raise ConnectionResetError

    def wait(seconds):
        if host.look()["turn"] == "second":
            host.do("resign")

    play.__globals__.update(urlopen=lossy, time=SimpleNamespace(sleep=wait))
    play(lone.a.url, host.code)
    (move,) = host.look()["moves"]
    assert capsys.readouterr().out == f"{move}\nThe bot played first. Winner: first.\n"


def test_the_example_bot_stands_in_the_lobby_and_takes_a_challenge_and_a_rematch(lone):
    ann = member(lone.a)
    settings = {"BOT_NAME": "Robbie", "BOT_PASSWORD": "nuts and bolts", "no_proxy": "*"}
    command = [sys.executable, ROOT / "examples/site_bot.py", lone.a.url, "lobby"]
    with subprocess.Popen(command, env=os.environ | settings) as bot:
        try:
            assert eventually(lambda: accepted(ann.get("/api/bots"))) == ["Robbie"]
            hers = ann.create(challenge="Robbie", side="second")
            with hers.socket() as socket:
                assert socket.until(lambda seen: seen["moves"])["first"]["kind"] == "bot"
                hers.do("resign")
                hers.do("offer", kind="rematch")
                socket.until(lambda seen: seen["round"] == 2)
                hers.move("4")
                socket.until(lambda seen: len(seen["moves"]) == 2)
        finally:
            bot.kill()
