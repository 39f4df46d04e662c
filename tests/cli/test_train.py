"""`fourfold train`."""

import json

import pytest

from fourfold.training import rounds, trainer

RULES = "standard,size=6x5"


@pytest.fixture(autouse=True)
def nets(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURFOLD_NETS", str(tmp_path))
    return tmp_path


def test_it_learns_a_game_and_the_engine_then_gives_chances(run, nets, monkeypatch):
    # At one ply each, the match is quick and the evaluations decide it.
    monkeypatch.setattr(trainer, "_MATCH_NODES", 1)
    monkeypatch.setattr(trainer, "_WRITTEN_MATCH_NODES", 1)
    monkeypatch.setattr(trainer, "SAMPLES_A_PAIR", 1)
    ran = run("train", RULES, "--rounds", 7, "--pairs", 60, "--workers", 1, "--json")
    facts = json.loads(ran.out)
    assert (ran.code, facts["kept"], facts["games"]) == (0, True, 120)
    assert facts["file"] == str(nets / f"{RULES}.net")
    solved = json.loads(run("solve", RULES, "--plies", 1, "--json").out)
    assert 0 < sum(solved["chances"]) <= 1


def test_no_gain_is_said_and_exits_with_one(run, nets, monkeypatch):
    monkeypatch.setattr(rounds, "ROUND_NODES", 1_000)
    ran = run("train", RULES, "--rounds", 1, "--pairs", 10, "--workers", 1)
    assert (ran.code, list(nets.iterdir())) == (1, [])
    assert "met the hand-written evaluation" in ran.out
    assert "it is not kept" in ran.out


def test_ctrl_c_says_how_to_resume(run, monkeypatch):
    def press_ctrl_c(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "self_play", press_ctrl_c)
    ran = run("train", RULES, "--fresh", "--workers", 1)
    assert ran.code == 130
    assert "To resume, run the command again without --fresh." in ran.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("anti --minutes 0", "minutes must be a number above 0, not 0"),
        ("anti --minutes nan", "minutes must be a number above 0, not nan"),
        ("anti --minutes 1 --rounds 1", "give --minutes or --rounds, not both"),
        ("anti --rounds 0", "rounds must be"),
        ("anti --workers 0", "workers must be"),
        ("chess", "chess"),
    ],
)
def test_bad_input_is_refused_before_any_work(run, nets, words, cause):
    ran = run("train", *words.split())
    assert (ran.code, list(nets.iterdir())) == (2, [])
    assert cause in ran.err
