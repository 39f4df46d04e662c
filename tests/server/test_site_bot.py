import runpy
from itertools import count
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

from tests.programs import ROOT
from tests.server.people import Visitor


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
