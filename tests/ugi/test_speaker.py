import pytest

from fourfold import Game, Limit
from fourfold.notation import read_rules
from fourfold.ugi.go import read_go
from fourfold.ugi.speaker import Speaker


def answers(*lines, rules="pop-out"):
    said = []
    Speaker(read_rules(rules), said.append).run(lines)
    return said


def test_a_conversation():
    said = answers(
        *("ugi", "setoption name Hash value 8", "isready", "uginewgame"),
        *("position fen 7/7/7/7/2yy3/2rr3 r 3 moves e e2", "query p1turn", "go depth 3"),
    )
    assert said[0].startswith("id name Fourfold")
    assert said[said.index("ugiok") + 1 :][:2] == ["readyok", "response true"]
    assert " score mate 1 " in said[-2]
    assert said[-1] in ("bestmove 2", "bestmove 6")


@pytest.mark.parametrize(
    "bad",
    [
        *("position startpos moves 4 p1", "position fen 7/7 r", "position", "dance", "query x"),
        *("go depth many", "go fast", "setoption name Hash value 0", "setoption name X value 1"),
    ],
)
def test_a_bad_command_gets_an_info_string_and_changes_nothing(bad):
    said = answers("position startpos moves 1 2 1 2 1 2 1", bad, "query result", "query gameover")
    assert said[0].startswith("info string ")
    assert said[1:] == ["response p1win", "response true"]


def test_an_endless_search_answers_questions_and_waits_for_stop():
    said = []

    def lines():
        yield from ("go infinite", "isready", "query result")
        assert [line for line in said if not line.startswith("info")] == [
            "readyok",
            "response none",
        ]
        yield "stop"

    Speaker(read_rules("pop-out"), said.append).run(lines())
    assert said[-1].removeprefix("bestmove ") in Game().legal_moves()


def test_a_time_control_is_read_for_the_side_to_move():
    clocks = ["p1time", "60000", "p2time", "100", "p1inc", "1000", "p2inc", "1000"]
    assert 1 < read_go(clocks, Game()).seconds < 6
    assert read_go(clocks, Game("pop-out", "4")).seconds < 0.05
    assert read_go(["nodes", "500"], Game()) == Limit(nodes=500)
