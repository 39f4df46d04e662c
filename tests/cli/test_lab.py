import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from fourfold import lab
from tests.programs import run_python

WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "matplotlib", "distributed", "gymnasium"]))
from fourfold.cli import main
main()
"""


def test_random_gives_json(run):
    code, out, _ = run("lab", "random", "Pop Out", "--games", 500, "--seed", 7, "--json")
    report, expected = json.loads(out), lab.random_games("pop-out", 500, seed=7)
    assert (code, report["rules"], report["seed"], report["games"]) == (0, "pop-out", 7, 500)
    for name in ("mean_plies", "mean_pops", "first_wins", "second_wins", "draws"):
        assert report[name] == expected[name]


@pytest.mark.parametrize(
    ("command", "heading", "rows"),
    [
        ("random standard --games 1", "measure count value interval", 6),
        ("openings standard,size=4x4 --player random", "first move games first wins", 5),
        ("match standard random easy --pairs 2", "score interval elo interval", 1),
        ("sizes standard --widths 4-5 --heights 4 --lines 3", "basis width height line result", 2),
        ("sizes standard 4x4 5X5,4x4 --lines 3", "proven 4 4 3 first 9 yes proven 5 5 3", 2),
    ],
)
def test_each_experiment_gives_a_table_csv_and_a_plot(run, tmp_path, command, heading, rows):
    files = "--csv", tmp_path / "t.csv", "--plot", tmp_path / "p.PNG"
    code, out, _ = run("lab", *command.split(), *files, "--workers", 1)
    assert code == 0
    assert heading in " ".join(out.split())
    assert len((tmp_path / "t.csv").read_text().splitlines()) == 1 + rows
    assert (tmp_path / "p.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("random standard --games 0", "number of games"),
        ("random standard --games 1000000000000 --plot p.gif", "ends in .svg"),
        ("random standard --games 1000000000000 --csv absent/t.csv", "absent: No such file"),
        ("random standard --save-games", "--out"),
        ("sizes standard --widths wide", "such as 4-7"),
        ("match standard easy absent.py:play", "cannot load"),
    ],
)
def test_bad_input_is_refused_before_the_run(run, command, cause):
    code, out, err = run("lab", *command.split())
    assert (code, out) == (2, "")
    assert cause in err


def test_without_the_extra_a_command_says_how_to_install_it():
    done = run_python("-c", WITHOUT_THE_EXTRA, "lab", "match", "standard", "easy", "easy", status=2)
    assert "fourfold[lab]" in done.stderr
    done = run_python("-c", WITHOUT_THE_EXTRA, "lab", "random", "standard", "--games", 10, "--json")
    assert json.loads(done.stdout)["games"] == 10


# In its second task it says so, and then waits to be interrupted; a later run finds it changed.
STALLING = """
import os, pathlib, threading
loads = pathlib.Path("loads")
loads.write_text(loads.read_text() + "x" if loads.exists() else "x")

def play(game):
    if loads.read_text() == "xx":
        print(os.getpid(), flush=True)
        threading.Event().wait()
    return game.legal_moves()[0]
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT to send to one process")
def test_ctrl_c_keeps_the_results_and_says_how_to_resume(run, tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text(STALLING)
    words = "lab match standard bot.py:play random --pairs 8 --workers 1 --json"
    command = [*words.split(), "--move-seconds", "600"]
    with subprocess.Popen(
        [sys.executable, "-m", "fourfold", *command],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a background job ignores it
    ) as process:
        guest = next(int(line) for line in process.stderr if line.strip().isdigit())
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    partial = json.loads(out)
    assert (process.returncode, partial["complete"], partial["games"]) == (130, False, 10)
    assert not psutil.pid_exists(guest)
    monkeypatch.chdir(tmp_path)
    resumed = run(*command, *re.search(r"--out \S+", err)[0].split())
    assert (tmp_path / "loads").read_text() == "xxx"
    assert (resumed.code, resumed.out) == (0, run(*command).out)
