"""The commands that draw, list and count, and what all commands share."""

import json
import subprocess
import sys

import pytest

from fourfold import Game, __version__, read_record, read_records
from tests.games import NAMES
from tests.programs import ROOT

TWO_GAMES = """\
[Rules "standard"] [First "Zoë \\u001b[31m[bold]"] [Result "1-0"] [Reason "timeout"]
4 {centre\\u0007} 4 3 1-0
[Rules "qubic"]
2b3 *
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text(TWO_GAMES, "utf-16")
    (tmp_path / "mixed.txt").write_text(f'[Rules "anti"]\n4 4 *\n{TWO_GAMES}', "utf-8")
    return tmp_path


def test_version(run):
    assert run("--version") == (0, f"fourfold {__version__}\n", "")


def test_help_loads_nothing_slow():
    script = "import sys, fourfold.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"numba", "numpy", "fastapi", "reportlab", "sqlalchemy", "scipy"} & set(loaded)


def test_the_web_process_leaves_the_engine_to_its_workers():
    script = "import sys, fourfold.server.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"numba", "numpy", "reportlab", "scipy"} & set(loaded)


def test_show_takes_moves_with_or_without_quotes(run):
    drawn = (0, f"{Game('pop-out', '4 4 p4')}\n", "")
    assert run("show", "pop-out", "4 4 p4") == run("show", "Pop Out", 4, "d", "pop", 4) == drawn


def test_show_gives_json_and_svg_and_a_record(run, folder):
    shown = json.loads(run("show", "standard", "1122334", "--json").out)
    assert shown["outcome"] == {"winner": "first", "reason": "line"}
    assert (shown["turn"], shown["legal"], shown["lines"]) == (None, [], [["a1", "b1", "c1", "d1"]])
    assert shown["discs"]["c2"] == "second"
    game = Game("spider", "a1")
    assert run("show", "spider", "a1", "--svg", "a.svg").code == 0
    assert (folder / "a.svg").read_text() == run("show", "spider", "a1", "--svg", "-").out
    assert (folder / "a.svg").read_text().strip() == game.svg()
    assert read_record(run("show", "spider", "a1", "--record").out).game == game


def test_show_opens_a_record_file_and_prints_its_text_as_text(run):
    out = run("show", "two.txt").out
    assert out.startswith("Zoë \\x1b[31m[bold] - ?\n")
    assert out.endswith("Red wins on time.\n")
    assert run("show", "two.txt", "--ply", 1).out.endswith("Drop a disc.\ncentre\\x07\n")
    assert run("show", "two.txt", "1a1", "--game", 2).out == f"{Game('qubic', '2b3 1a1')}\n"
    assert run("show", "-", typed=TWO_GAMES).out == out


def test_a_file_does_not_shadow_a_game(run, folder):
    (folder / "standard").write_text("anti\n4")
    assert json.loads(run("show", "standard", "--json").out)["rules"] == "standard"
    assert json.loads(run("show", "./standard", "--json").out)["rules"] == "anti"


def test_records_lists_the_good_games_and_reports_the_bad(run):
    code, out, err = run("records", "mixed.txt", "--json")
    listed = [json.loads(line) for line in out.splitlines()]
    assert [(game["game"], game["rules"]) for game in listed] == [(2, "standard"), (3, "qubic")]
    assert 'mixed.txt: line 2 (game 1): move 2, "4"' in err
    assert (code, err.splitlines()[-1]) == (2, "fourfold: 1 of 3 games could not be read")
    row = run("records", "two.txt").out.splitlines()[1]
    assert row.split() == ["2", "qubic", "1", "plies", "*", "unfinished"]


def test_records_joins_files_but_never_drops_a_bad_game_from_its_own_file(run, folder):
    assert run("records", "two.txt", "two.txt", "-o", "two.txt").code == 0
    assert list(read_records(folder / "two.txt")) == list(read_records(TWO_GAMES)) * 2
    before = (folder / "mixed.txt").read_bytes()
    assert "nothing was written" in run("records", "mixed.txt", "-o", "./mixed.txt").err
    assert (folder / "mixed.txt").read_bytes() == before


def test_games_lists_and_explains(run):
    assert [game["name"] for game in json.loads(run("games", "--json").out)] == NAMES
    for name in NAMES:
        assert name in run("games").out
        explained = " ".join(run("games", name).out.split())
        assert all(passage.text in explained for passage in Game(name).variant.manual())


def test_sheet_writes_a_pdf(run, folder):
    assert run("sheet", "Pop 10", "--paper", "Letter", "--first", "Łucja").code == 0
    assert (folder / "pop-ten.pdf").read_bytes().startswith(b"%PDF")


def test_perft_ends_with_the_count(run):
    assert run("perft", "standard", 7).out == "823536\n"
    assert run("perft", "standard", 2, "44444", "--divide").out.endswith(
        "4: 6\n5: 7\n6: 7\n7: 7\n48\n"
    )
    assert json.loads(run("perft", "two.txt", 1, "--json").out)["count"] == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "popuot"], "Did you mean pop-out?"),
        (["show", "standard,size=1.5"], "WIDTHxHEIGHT"),
        (["show", "standard", "4444444"], 'move 7, "4": column 4 is full'),
        (["show", "missing.txt"], "missing.txt: No such file"),
        (["show", "\x1b[2J.txt"], "\\x1b[2J.txt: No such file"),
        (["show", "."], "Is a directory"),
        (["show", "mixed.txt"], "mixed.txt: line 2"),
        (["show", "two.txt", "--game", 3], "no game 3, of 2"),
        (["show", "two.txt", "--ply", 4], "from 0 to 3"),
        (["show", "anti", "--svg", "no/a.svg"], "no/a.svg: No such file"),
        (["show", "anti", "--json", "--record"], "only one of"),
        (["records", "-"], "there is no game in -"),
        (["records", "two.txt", "-o", "no/a.txt"], "no/a.txt: No such file"),
        (["records", "two.txt", "--rules", "chess"], "no game"),
        (["sheet", "anti", "-o", "."], "Is a directory"),
        (["sheet", "anti", "--title", "四"], "lacks"),
        (["perft", "anti", 999], "from 0 to 200"),
        (["perft", "anti", 201, "--divide"], "from 0 to 200, not 201"),
        (["perft", "anti", "deep"], "'DEPTH'"),
        (["\x1b[2J"], "No such command"),
        (["show", "--\x1b]0;x"], "No such option"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(run, arguments, cause):
    code, out, err = run(*arguments)
    assert (code, out) == (2, "")
    assert cause in err
    assert "\x1b" not in err


def test_a_terminal_without_utf_8_and_a_closed_pipe_cause_no_traceback(folder, monkeypatch):
    (folder / "many.txt").write_text(TWO_GAMES * 3000, "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "fourfold", "records", folder / "many.txt"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        assert b"Zo? " in child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == b""
