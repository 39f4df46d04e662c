import json

import pytest

from fourfold import read_record

GAME = '[Rules "standard"]\n[First "Zoë\x1b[2J"]\n\n1 7 1 7 {Mine.} 1 7 4 7\n'
QUICK = ("--seconds", 0.3)


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text(GAME, encoding="utf-8")
    return path


def test_the_report(run, saved):
    ran = run("review", saved, *QUICK)
    assert ran.code == 0
    assert "Red lost it with move 7 (column 4).\n" in ran.out
    assert "Move 7, Red played column 4: blunder\n  Red could win at once with column 1." in ran.out
    assert "\x1b" not in ran.out
    assert "Reviewing 8 plies" in ran.err


def test_json_from_moves(run):
    review = json.loads(run("review", "standard", "17171747", "--json", *QUICK).out)
    assert (review["result"], review["losing_ply"], len(review["values"])) == ("0-1", 7, 9)
    assert review["judgements"][-1]["better"] == "1"


def test_the_export_may_replace_its_own_game(run, saved):
    assert run("review", saved, "-o", saved, *QUICK).code == 0
    comments = read_record(saved).comments
    assert comments[4].startswith("Mine.")
    assert comments[7].startswith("[Review] Blunder.")
    assert read_record(run("review", "-", "-o", "-", *QUICK, typed=GAME).out).comments[7]


def test_the_export_never_replaces_other_games(run, saved):
    saved.write_text(GAME + "\n" + GAME, encoding="utf-8")
    ran = run("review", saved, "--game", 2, "-o", saved)
    assert (ran.code, saved.read_text(encoding="utf-8")) == (2, GAME + "\n" + GAME)
    assert "write to another file" in ran.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["standard"], "no moves to review"),
        (["missing.txt"], "missing.txt"),
        (["standard", "4", "--seconds", "0"], "seconds must be"),
        (["standard", "4", "--seconds", "nan"], "seconds must be"),
        (["standard", "4", "-o", "no/such/file.txt"], "there is no folder"),
        (["standard", "4", "-o", "-", "--json"], "not both"),
    ],
)
def test_bad_input(run, arguments, cause):
    ran = run("review", *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
