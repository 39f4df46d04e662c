import errno
import json
import subprocess

import pytest

from fourfold.saving import replacing
from tests.programs import need_program, run_python

START = "7/7/7/7/2yy3/2rrr2 y"
PONS = "67152117737262713366376314254"


@pytest.mark.parametrize(
    "command",
    [("show",), ("solve", "--plies", "2"), ("analyse", "--plies", "1"), ("perft", "1")],
)
def test_commands_begin_at_a_start(run, command):
    name, *rest = command
    told = json.loads(run(name, "standard", *rest, "2", "--start", START, "--json").out)
    assert (told["start"], told["moves"]) == (START, ["2"])


def test_a_printed_board_is_read_back_from_a_file_a_pipe_or_an_argument(run, tmp_path):
    board = run("show", "standard", "--start", START).out
    (tmp_path / "board.txt").write_text(board, encoding="utf-16")
    for words in (["--start", tmp_path / "board.txt"], ["--start", "-"], [board], [START]):
        assert run("show", "standard", *words, "--position", typed=board).out == f"{START}\n"


def test_a_second_reading_is_named_and_can_be_picked(run, tmp_path):
    ran = run("show", "standard", PONS, "6", "--json")
    assert (len(json.loads(ran.out)["moves"]), "--read-as positions" in ran.err) == (30, True)
    ran = run("show", "standard", PONS, "6", "--json", "--read-as", "positions")
    assert (len(json.loads(ran.out)["moves"]), ran.err) == (29, "")
    assert "--read-as from-0" in run("show", "standard", "[3, 2, 0]").err
    (tmp_path / "a.txt").write_text("45461667\n35333571\n")
    assert "--read-as positions" in run("records", tmp_path / "a.txt").err
    assert len(run("records", tmp_path / "a.txt", "--read-as", "positions").out.splitlines()) == 2


def test_a_game_from_a_start_can_be_carried_on(run):
    out = run("play", "standard", "--start", START, "--against", "friend", typed="2\nquit\n").out
    assert f"fourfold play standard 2 --start '{START}'" in out


def test_a_sheet_shows_a_position(run, tmp_path):
    run("sheet", "pop-out", "--start", START, "-o", tmp_path / "a.pdf")
    text = subprocess.check_output([need_program("pdftotext"), tmp_path / "a.pdf", "-"], text=True)
    assert "The second player to move" in " ".join(text.split())
    assert text.count("\f") == 3  # the position, an empty board to play on, and the counters


def test_labelling_goes_on_past_a_bad_line(run):
    ran = run("label", "standard", "-", "--values", "winner", "--workers", 1, typed="9\n44444433\n")
    assert (ran.code, "-: line 1: " in ran.err) == (2, True)
    assert ran.out.splitlines()[1].startswith("1,2,44444433,")


def test_warming_twice_compiles_once(run):
    assert run("warm", "standard").code == 0
    assert run("warm", "standard").out == "1 of 1, standard: already compiled\n"


def test_a_failed_write_names_its_file(tmp_path):
    with pytest.raises(OSError, match=r"a\.txt"), replacing(tmp_path / "a.txt"):
        raise OSError(errno.EFBIG, "File too large")


def test_a_compile_says_so_in_a_terminal(tmp_path):
    script = "import sys, fourfold.cli as c; sys.stderr.isatty = lambda: True; c.main(sys.argv[1:])"
    words = "-c", script, "perft", "standard", "2"
    notices = [run_python(*words, FOURFOLD_CACHE=tmp_path).stderr.count("Compiling") for _ in "12"]
    assert notices == [1, 0]


def test_undo_goes_back_one_turn_after_the_opponent_has_lost_theirs(run):
    start = "6y/y2r2r/y2r1ry/y1rr1yr/yrrr1rr/yyyy1yy y red-kept=9 yellow-kept=7 held=6"
    words = "play", "pop-ten", "--start", start, "--against", "friend"
    out = run(*words, typed="1\np1\nundo\nquit\n").out
    assert "loses the turn" in out
    assert "To carry on: fourfold play pop-ten 1 --start" in out
