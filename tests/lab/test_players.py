"""Users' functions as players."""

import os
import random
import sys
import threading

import psutil
import pytest

from fourfold import FourfoldError, lab, read_records


def faulty(fault):
    """Faults as the first player, and plays on as the second."""

    def player(game):
        if game.turn == "second":
            return game.legal_moves()[0]
        return fault(game)

    return player


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda game: 1 / 0, "crash: ZeroDivisionError: division by zero (in <lambda>, line"),
        (lambda game: sys.exit("enough"), "crash: SystemExit: enough"),
        (lambda game: input(), "crash: EOFError"),
        (lambda game: os._exit(3), "crash: its process ended with status 3"),
        (lambda game: threading.Event().wait(), "timeout: no answer within 1 s"),
        (lambda game: "9", 'illegal move: cannot play "9": there is no such column'),
        (lambda game: None, 'illegal move: cannot play "None"'),
    ],
)
def test_a_fault_loses_that_game_and_the_match_goes_on(fault, reason, tmp_path):
    options = {"pairs": 1, "move_seconds": 1, "folder": tmp_path, "save_games": True}
    report = lab.match("standard", faulty(fault), "random", **options)
    (forfeit,) = report["forfeits"]
    assert (forfeit["game"], forfeit["by"]) == (1, "player")
    assert forfeit["reason"].startswith(reason)
    assert forfeit["reason"] in str(report)
    lost, played = read_records(tmp_path / "games.txt")
    assert (lost.outcome.winner, lost.tags["Forfeit"]) == ("second", forfeit["reason"])
    assert played.game.outcome


def test_the_opponents_forfeit_is_the_players_win():
    report = lab.match("standard", "random", lambda game: 0, pairs=1)
    assert (report["wins"], report["elo"]) == (2, None)
    assert {forfeit["by"] for forfeit in report["forfeits"]} == {"<lambda>"}


def test_a_function_may_print_and_play_on_its_game(capfd):
    def untidy(game):
        print("thinking")
        return game.play(game.legal_moves()[0])

    tidy = lab.match("standard", lambda game: game.legal_moves()[0], "random", pairs=2)
    assert lab.match("standard", untidy, "random", pairs=2).summary == tidy.summary
    assert "thinking" not in capfd.readouterr().out


def test_a_function_that_uses_chance_is_seeded(tmp_path):
    for workers in (1, 2):
        options = {"workers": workers, "folder": tmp_path / str(workers), "save_games": True}
        lab.match(
            "standard", lambda g: random.choice(g.legal_moves()), "random", pairs=7, **options
        )
    assert (tmp_path / "1/games.txt").read_text() == (tmp_path / "2/games.txt").read_text()


@pytest.mark.parametrize("name", ["bot.py:play", "bot:play", "./bot.py:Bot.play"])
def test_a_function_is_found_by_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "helper.py").write_text("def play(game):\n    return game.legal_moves()[-1]\n")
    (tmp_path / "bot.py").write_text("from helper import play\nclass Bot:\n    play = play\n")
    report = lab.match("standard", name, "random", pairs=1)
    assert (report["games"], report["forfeits"]) == (2, [])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent.py:play", "No such file"),
        ("json:nothing", "no attribute"),
        ("os:sep", "not a func"),
    ],
)
def test_a_function_that_cannot_be_loaded_is_refused(name, cause):
    with pytest.raises(FourfoldError, match=f"cannot load.*{cause}"):
        lab.match("standard", name, "random", pairs=1)


def test_a_run_is_not_resumed_with_a_function_that_was_edited(tmp_path):
    bot, options = tmp_path / "bot.py", {"pairs": 1, "folder": tmp_path / "run"}
    bot.write_text("def play(game):\n    return game.legal_moves()[0]\n")
    report = lab.match("standard", f"{bot}:play", "random", **options)
    assert lab.match("standard", f"{bot}:play", "random", **options) == report
    bot.write_text("def play(game):\n    return game.legal_moves()[-1]\n")
    with pytest.raises(FourfoldError, match="player_source"):
        lab.match("standard", f"{bot}:play", "random", **options)
