import json
from dataclasses import replace

import pytest

from fourfold import FourfoldError, Game
from fourfold.puzzles import mining, read_collection
from fourfold.puzzles.collection import Recipe
from fourfold.puzzles.mining import faults, mine, symmetry_key
from fourfold.puzzles.puzzle import Judgement, Merit

RECIPE = Recipe(seed=3, count=8, longest=3, horizon=5, defences=2, themed=4)


@pytest.fixture(scope="module")
def mined():
    return mine("pop-out", RECIPE)


def test_mining_follows_its_recipe_and_its_seed(mined):
    assert [puzzle.goal for puzzle in mined.puzzles].count("defend") == 2
    assert sum(puzzle.theme == "pop" for puzzle in mined.puzzles) >= 4
    assert {puzzle.length for puzzle in mined.puzzles} == {2, 3}
    assert mine("pop-out", RECIPE) == mined
    assert mine("pop-out", replace(RECIPE, seed=4)).puzzles != mined.puzzles
    assert not any(fault for _, fault in faults(mined, mined.numbers()))


def test_chained_defences_follow_the_others_and_leave_their_numbers_alone():
    plain = Recipe(count=1, longest=2, horizon=3)
    before, after = (mine("spider", r).puzzles for r in (plain, replace(plain, chained=2)))
    assert after[:1] == before
    assert [(p.goal, len(p.right_moves(""))) for p in after[1:]] == [("defend", 1)] * 2
    with pytest.raises(FourfoldError, match="no chains of threats"):
        mine("pop-out", replace(plain, chained=1))


def test_a_recipe_that_cannot_be_met_gives_up(monkeypatch):
    monkeypatch.setattr(mining, "_GAMES_A_PUZZLE", 5)
    with pytest.raises(FourfoldError, match="only 0 of 2 puzzles"):
        mine("standard", Recipe(count=2, themed=2))


def test_proving_finds_a_wrong_claim_a_missing_answer_and_a_twin(mined):
    win = next(puzzle for puzzle in mined.puzzles if puzzle.goal == "win")
    denied = win.steps[""] | {win.right_moves()[0]: Judgement(Merit.SLOWER, 4, ())}
    puzzles = (
        replace(win, length=win.length + 1),
        win,
        replace(win, moves="4 4"),
        replace(win, moves="9"),
    )
    found = dict(faults(replace(mined, puzzles=puzzles), [1, 2, 3, 4]))
    assert found[1] == "search disagrees about its length"
    assert found[2] == "it is puzzle 1 again"
    assert "no win" in found[3]
    assert "column" in found[4]
    lacking = replace(mined, puzzles=(replace(win, steps=win.steps | {"": denied}),))
    assert list(faults(lacking, [1])) == [(1, "search disagrees about its steps")]


@pytest.mark.parametrize(
    ("rules", "moves", "twin", "other"),
    [
        ("pop-out", "1 2 2", "7 6 6", "1 2 1"),
        ("anti", "1 2 3", "8 7 6", "3 2 1"),  # the same discs, but another column is barred
        ("spider", "a1 b1", "h8 h7", "a1 c1"),
        ("qubic", "1a1 1b1", "2b2 2a2", "1a1 1d1"),  # the cube turned inside out
    ],
)
def test_symmetric_positions_have_one_key(rules, moves, twin, other):
    games = [Game(rules, played) for played in (moves, twin, other)]
    keys = [symmetry_key(game.variant, game.state) for game in games]
    assert keys[0] == keys[1] != keys[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_back_however_an_editor_saved_it(mined, tmp_path, encoding):
    path = tmp_path / "mined.jsonl"
    path.write_bytes(str(mined).replace("\n", "\r\n\r\n").encode(encoding))
    assert read_collection(path) == mined


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "line 1: this is not what"),
        (lambda text: "[" * 100_000, "line 1: this is not what"),
        (lambda text: text.replace('"version":1', '"version":2'), "needs a newer Fourfold"),
        (lambda text: text.replace("pop-out", "chess"), "line 1: .*chess"),
        (lambda text: text.replace('"right', '"fine'), "line 2: this is not what"),
        (lambda text: text.replace(',"theme"', 'e999,"theme"'), "line 2: this is not what"),
        (lambda text: text[:-30], "line 9: this is not what"),
        (lambda text: text[: text.rindex("\n", 0, -1)], "should hold 8 puzzles, but has 7"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(mined, tmp_path, damage, cause):
    path = tmp_path / "mined.jsonl"
    path.write_text(damage(str(mined)))
    with pytest.raises(FourfoldError, match=cause):
        read_collection(path)


def test_the_first_version_of_the_format_stays_readable(tmp_path):
    recipe = {"seed": 1, "count": 1, "shortest": 2, "longest": 3, "horizon": 4}
    heading = {"format": "fourfold-puzzles", "version": 1, "rules": "standard", "recipe": recipe}
    puzzle = {"moves": "1 1 2 2 3", "goal": "defend", "length": 1, "horizon": 4}
    puzzle |= {"difficulty": 1.0, "theme": "", "steps": {"": {"4": "right 4", "*": "loses 1 4"}}}
    path = tmp_path / "old.jsonl"
    path.write_text(f"{json.dumps(heading)}\n{json.dumps(puzzle)}\n")
    assert list(faults(read_collection(path), [1])) == [(1, "")]
