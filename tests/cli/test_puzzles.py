import json
from datetime import date

import pytest

from fourfold.puzzles import read_collection, shipped
from tests.games import NAMES
from tests.puzzles.finding import find_puzzle, first_moves
from tests.render.test_sheet import pages_of


def test_list_counts_every_game(run):
    rows = json.loads(run("puzzles", "list", "--json").out)
    assert [row["rules"] for row in rows] == NAMES
    assert all(row["wins"] + row["defences"] == row["puzzles"] for row in rows)
    assert run("puzzles", "list", "Pop Out").out.splitlines()[1].split()[:2] == ["pop-out", "320"]


def test_show_gives_the_daily_puzzle_and_keeps_its_answer_back(run):
    days = [date.today()]
    shown = json.loads(run("puzzles", "show", "--json").out)
    days.append(date.today())
    assert shown["number"] in map(shipped("pop-out").daily, days)
    assert "answer" not in shown
    assert "Answer" not in run("puzzles", "show", "pop-out", 1).out
    assert "Answer: " in run("puzzles", "show", "pop-out", 1, "--answer").out


def test_show_judges_a_move(run):
    number, puzzle = find_puzzle("pop-out", lambda p: p.goal == "defend")
    assert "Solved" in run("puzzles", "show", "pop-out", number, "--try", puzzle.answer()[0]).out
    move, judgement = next(iter(first_moves(puzzle, "loses").items()))
    shown = json.loads(run("puzzles", "show", "pop-out", number, "--try", move, "--json").out)
    assert (shown["merit"], shown["reply"]) == ("loses", list(judgement.reply))


def test_mined_puzzles_can_be_proven_and_printed(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("puzzles", "mine", "standard,size=6x5", "--count", 4, "--longest", 3).code == 0
    path = tmp_path / "standard.jsonl"
    collection = read_collection(path)
    assert (collection.rules, collection.recipe.defences) == ("standard,size=6x5", 1)
    assert run("puzzles", "prove", path)[:2] == (0, "standard,size=6x5: 4 of 4 proven\n")
    assert "only 4" in run("puzzles", "sheet", path).err
    assert len(pages_of((tmp_path / "standard-puzzles.pdf").read_bytes())) == 2
    path.write_text(path.read_text().replace('"difficulty":', '"difficulty":1', 1))
    ran = run("puzzles", "prove", path, "--json")
    assert ran.code == 1
    assert json.loads(ran.out)[0]["faults"] == {"1": "search disagrees about its difficulty"}


def test_prove_takes_a_sample(run):
    assert run("puzzles", "prove", "standard", "--sample", 2).out == "standard: 2 of 2 proven\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("show chess", "chess"),
        ("show pop-out,size=8x8", "no puzzles for pop-out,size=8x8"),
        ("show pop-out 0", "from 1 to 320"),
        ("show pop-out 1 --try 9", "column"),
        ("sheet anti --grade fiendish", "choose easy, medium, hard"),
        ("sheet anti --paper a5", "a4 or letter"),
        ("mine anti --count 0", "from 1 to 10,000"),
        ("mine anti --longest 5 --horizon 5", "longest < horizon"),
        ("mine anti -o nowhere/anti.jsonl", "can't be written"),
        ("prove nothing.jsonl", "nothing.jsonl"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(run, arguments, cause):
    ran = run("puzzles", *arguments.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
