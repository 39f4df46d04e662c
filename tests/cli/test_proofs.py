"""`fourfold prove` and `fourfold verify`."""

import json
import lzma

import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_what_is_proven_can_be_verified(run):
    proven = run("prove", "pop-out", "3 3 4 4")
    claim = "first wins pop-out after 3 3 4 4 within 3 plies"
    assert (proven.code, claim in proven.out, "Wrote pop-out.proof" in proven.err) == (
        0,
        True,
        True,
    )
    assert run("verify", "pop-out.proof").out.startswith(f"Verified: {claim}")
    report = json.loads(run("verify", "pop-out.proof", "--json").out)
    assert report | {"positions": 0} == {
        "verified": True,
        "rules": "pop-out",
        "moves": ["3", "3", "4", "4"],
        "winner": "first",
        "plies": 3,
        "entries": 1,
        "positions": 0,
    }


def test_only_a_file_that_is_named_is_replaced(run, tmp_path):
    (tmp_path / "pop-out.proof").write_text("mine")
    assert json.loads(run("prove", "pop-out", "3344", "--json").out)["file"] == "pop-out-2.proof"
    assert (tmp_path / "pop-out.proof").read_text() == "mine"
    assert run("prove", "pop-out", "3344", "-o", "pop-out.proof").code == 0
    assert run("verify", "pop-out.proof").code == 0


def test_past_its_limit_it_writes_nothing(run, tmp_path):
    ran = run("prove", "pop-out", "--nodes", 1000)
    assert (ran.code, ran.out) == (1, "No proof: not proven within the limit.\n")
    assert not json.loads(run("prove", "pop-out", "--nodes", 1000, "--json").out)["proven"]
    assert not list(tmp_path.iterdir())


def test_a_draw_is_proven_and_verified(run):
    assert "standard,size=4x4 is a draw" in run("prove", "standard,size=4x4", "-o", "a.proof").out
    report = json.loads(run("verify", "a.proof", "--json").out)
    assert (report["winner"], report["cannot_lose"]) == (None, ["first", "second"])
    half = run("prove", "standard,size=4x4", "--cannot-lose", "Second")
    assert "second cannot be made to lose standard,size=4x4." in half.out


def test_a_faulty_proof_is_rejected(run, tmp_path):
    run("prove", "pop-out", "3344", "-o", "a.proof")
    text = lzma.decompress((tmp_path / "a.proof").read_bytes()).decode()
    (tmp_path / "a.proof").write_text(text[:-2] + "p1\n")
    ran = run("verify", "a.proof")
    assert (ran.code, ran.out) == (2, "")
    assert ran.err == "fourfold: a.proof: after 3 3 4 4, the move p1 is illegal\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "absent.proof"], "absent.proof: No such file"),
        (["verify", "."], "Is a directory"),
        (["verify", "anti"], "only of pop-out, power-up, qubic, spider"),
        (["verify", "popuot"], "Did you mean pop-out"),
        (["prove", "pop-out", "-o", "absent/a.proof"], "absent/a.proof: No such file"),
        (["prove", "pop-out", "-o", "."], "an ordinary file"),
        (["prove", "pop-out", "--seconds", "nan"], "seconds must be"),
        (["prove", "pop-out", "--table-mb", "0"], "table_mb must be"),
        (["prove", "pop-out", "--workers", "0"], "workers must be"),
        (["prove", "pop-out", "--cannot-lose", "third"], 'first or second, not "third"'),
        (["prove", "pop-out", "1212121"], "the game is over"),
    ],
)
def test_bad_input_is_named(run, arguments, message):
    ran = run(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_a_proof_may_begin_at_a_position(run):
    start = "7/7/7/7/7/2yy3 y"
    assert (
        f"second wins pop-out from {start} within 3"
        in run("prove", "pop-out", "--start", start).out
    )
    assert json.loads(run("verify", "pop-out.proof", "--json").out)["start"] == start
