"""Games from the folders that FOURFOLD_VARIANTS names."""

import os
import re

import pytest

from tests.programs import ROOT, run_python

STEAL = (ROOT / "examples/variants/steal.py").read_text(encoding="utf-8")


def test_a_folder_named_twice_counts_once():
    folders = os.pathsep.join(["examples/variants", "", str(ROOT / "examples/variants")])
    script = "from fourfold import Game; print(Game('Steal').rules)"
    assert run_python("-c", script, cwd=ROOT, FOURFOLD_VARIANTS=folders).stdout == "steal\n"


@pytest.mark.parametrize(
    ("file", "source", "cause"),
    [
        (None, "", "which is not a folder"),
        ("standard.py", STEAL, "is hidden by another of that name"),
        ("mine.py", STEAL.replace('"steal"', '"Connect_Four"'), "are named Connect_Four"),
        ("mine.py", STEAL.replace("def passages", "def words"), "Steal must define passages"),
        ("mine.py", STEAL.replace("summary =", "gist ="), "Steal must define summary"),
    ],
    ids=["no folder", "same file", "same name", "unfinished", "undescribed"],
)
def test_a_game_is_never_passed_over_in_silence(tmp_path, file, source, cause):
    folder = tmp_path / "games"
    if file:
        folder.mkdir()
        (folder / file).write_text(source, encoding="utf-8")
    done = run_python("-m", "fourfold", "perft", "pop-out", 0, status=2, FOURFOLD_VARIANTS=folder)
    assert cause in done.stderr


def test_rules_that_cannot_be_compiled_are_refused_with_the_place(tmp_path):
    source = re.sub(r"    def play\(.*\n", r"\g<0>        move.bit_count()\n", STEAL)
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    done = run_python("-m", "fourfold", "perft", "steal", 3, status=2, FOURFOLD_VARIANTS=tmp_path)
    line = source.splitlines().index("        move.bit_count()") + 1
    assert "Unknown attribute 'bit_count'" in done.stderr
    assert f'mine.py", line {line}' in done.stderr
    assert "Traceback" not in done.stderr
