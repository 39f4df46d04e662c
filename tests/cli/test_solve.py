"""`solve` and `analyse`, on the general search."""

import json
import signal

import pytest

from fourfold.engine import budget
from fourfold.engine.solvers import interface


@pytest.fixture(autouse=True)
def no_solvers(monkeypatch):
    monkeypatch.setattr(interface, "SOLVERS", ())


def test_solve_says_who_wins(run):
    ran = run("solve", "pop-out", "4", "4", "3", "3")
    assert ran.code == 0
    assert ran.out.startswith("Red (first) wins in 3 plies.\nBest move: ")


def test_solve_as_json(run):
    report = json.loads(run("solve", "standard", "112233", "--no-book", "--json").out)
    assert [report[key] for key in ("proven", "winner", "plies", "move")] == [True, "first", 1, "4"]
    assert report["nodes"] > 0


def test_past_its_budget_solve_gives_an_estimate(run):
    ran = run("solve", "pop-out", "4 1 4 1", "--nodes", 500)
    assert ran.code == 0
    assert ran.out.startswith("Not proven; estimate 0.")
    assert "for Red (first)" in ran.out


def test_analyse_lists_the_best_moves_first(run):
    lines = run("analyse", "pop-out", "4 4 3 3", "--plies", 3).out.splitlines()
    assert lines[0] == "Red (first) to move."
    assert [line.split()[0] for line in lines if "wins in 3 plies" in line] == ["2", "5"]
    assert all("Not proven" in line for line in lines[3:])


def test_analyse_as_json(run):
    ran = run("analyse", "pop-out", "1 2 p1 p2 1 2 p1", "--nodes", 5000, "--json")
    verdicts = json.loads(ran.out)["verdicts"]
    assert [move for move, verdict in verdicts.items() if verdict["proven"]] == ["p2"]


@pytest.mark.parametrize("command", ["solve", "analyse"])
def test_a_finished_game(run, command):
    assert run(command, "standard", "1122334").out.startswith("The game is over. Red wins")


@pytest.mark.parametrize("command", ["solve", "analyse"])
def test_ctrl_c_prints_what_was_found(run, monkeypatch, command):
    monkeypatch.setattr(budget.Budget, "report", lambda *_: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr(signal, "raise_signal", once(signal.raise_signal))
    ran = run(command, "pop-out")
    assert (ran.code, "Not proven" in ran.out, "Stopped early" in ran.err) == (130, True, True)


def once(function):
    calls = [function]
    return lambda *arguments: calls and calls.pop()(*arguments)


@pytest.mark.parametrize(
    "option", [("--seconds", "nan"), ("--seconds", -1), ("--nodes", 0), ("--threads", 999)]
)
def test_a_bad_option_is_named(run, option):
    ran = run("solve", "pop-out", *option)
    assert (ran.code, ran.out) == (2, "")
    assert f"{option[0][2:]} must be" in ran.err


def test_a_table_too_large_for_the_machine_is_named(run, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr("fourfold.engine.solvers.depth.deepening.new_table", exhausted)
    ran = run("solve", "pop-out", "1", "--table-mb", 65536)
    assert (ran.code, "not enough memory" in ran.err, "--table-mb" in ran.err) == (2, True, True)
