"""Files of each format, which every later release must open. Never rewrite these samples."""

import json
import lzma

import pytest

from fourfold import FourfoldError, Game, Outcome, Record, lab, read_records
from fourfold.proofs import read_proof, verify
from fourfold.puzzles import read_collection
from tests.programs import ROOT

DATA = ROOT / "tests/data"


def test_records():
    tags = {"First": 'Łucja "Lu"', "Second": "Дарья", "Date": "2026-03-01"}
    comments = {0: "Two\nlines}", 3: "An early pop."}
    assert list(read_records(DATA / "records-1.txt")) == [
        Record(Game("pop-out", "4 4 p4"), tags, comments, Outcome("second", "resignation")),
        Record(Game("pop-out,size=10x6,double-four=popper", "10 2 p10 p2 10 2 p10 p2")),
        Record(Game("power-up", "1 1 2 2 double3 4")),
        Record(Game("qubic", "2b3 1a1")),
        Record(Game("spider", "a1 h8"), outcome=Outcome(None, "agreement")),
    ]


def test_records_with_a_start():
    start = "7/7/7/7/7/3r3 r red-wall=used due=wall"
    assert [record.game for record in read_records(DATA / "records-2.txt")] == [
        Game("pop-out", "p4", start="7/7/7/7/3y3/3ry2 r"),
        Game("power-up", "3", start=start),
    ]


@pytest.mark.parametrize("ending", ["csv", "jsonl", "npy"])
def test_labels_keep_their_fields(ending, tmp_path):
    sample, fresh = DATA / f"labels-1.{ending}", tmp_path / f"labels.{ending}"
    lab.label("standard", "7/7/7/7/2yy3/2rrr2 y", fresh, workers=1)
    assert fresh.read_bytes().splitlines() == sample.read_bytes().splitlines()


def test_a_tournament():
    report = lab.load(DATA / "lab-tournament-1.json")
    assert next((row["player"], row["games"]) for row in report.rows) == ("easy", 8)


def test_a_proof():
    proof = read_proof(DATA / "proof-1.proof")
    assert (proof.game, proof.winner) == (Game("standard,size=4x4,line=3"), "first")
    assert verify(proof).plies == 9


def test_a_lab_run():
    report = lab.load(DATA / "lab-run-1.json")
    assert (report.settings["rules"], report["games"], report.complete) == ("pop-out", 20, True)
    assert "mean plies 27.0500 22.3653 to 31.7347" in " ".join(str(report).split())
    assert json.loads(json.dumps(report.as_json()))["first_wins"] == 9


def test_puzzles():
    puzzle = read_collection(DATA / "puzzles-1.jsonl").puzzle(1)
    assert puzzle.answer() == ["2", "2", "1", "5", "p3"]
    assert puzzle.attempt(puzzle.answer()).game.outcome.winner == puzzle.solver


@pytest.mark.parametrize(
    ("name", "read", "version"),
    [
        ("records-1.txt", lambda path: list(read_records(path)), b'"fourfold 1'),
        ("proof-1.proof", read_proof, b"fourfold proof 1"),
        ("lab-run-1.json", lab.load, b'"format_version": 1'),
        ("puzzles-1.jsonl", read_collection, b'"version":1'),
    ],
)
def test_a_later_version_is_refused_as_that(name, read, version, tmp_path):
    content = (DATA / name).read_bytes()
    content = lzma.decompress(content) if name.endswith(".proof") else content
    (tmp_path / name).write_bytes(content.replace(version, version + b"0"))
    with pytest.raises(FourfoldError, match="needs a newer Fourfold"):
        read(tmp_path / name)
