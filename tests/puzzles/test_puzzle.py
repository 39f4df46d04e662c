from datetime import date, timedelta

import pytest

from fourfold import FourfoldError, Game
from fourfold.puzzles import shipped, wording
from fourfold.puzzles.answers import NoPuzzleError, work_out
from fourfold.puzzles.puzzle import Goal
from fourfold.puzzles.tactician import Tactician
from tests.programs import run_python


def puzzle_of(rules, moves, goal="win", horizon=4):
    game = Game(rules, moves)
    return work_out(Tactician(game.variant), game, Goal(goal), horizon)


def test_both_of_two_equally_fast_answers_are_accepted_at_every_step():
    puzzle = puzzle_of("standard", "4 4 5 5")  # Red makes an open three on either side
    assert (puzzle.length, sorted(puzzle.right_moves())) == (2, ["3", "6"])
    for first, block, last in (("3", "2", "6"), ("6", "3", "7")):
        attempt = puzzle.attempt(first)
        [reply] = attempt.judgement.reply
        assert (attempt.judgement.merit, attempt.solved) == ("right", False)
        assert {reply, *puzzle.right_moves(f"{first} {reply}")} == {block, last}
        assert puzzle.attempt([first, reply, *puzzle.right_moves(f"{first} {reply}")]).solved


def test_a_missed_win_is_answered_and_claims_no_more_than_was_searched():
    puzzle = puzzle_of("standard", "4 4 5 5")
    attempt = puzzle.attempt("1")
    assert attempt.judgement == ("misses", 4, ("3",))
    assert wording.response(puzzle, attempt) == (
        "Not that one",
        "Yellow has an answer: that move can't force a win, even in 4 moves.",
    )


def test_a_slower_win_is_no_mistake():
    puzzle = puzzle_of("standard", "4 4 5 5 3 3")
    attempt = puzzle.attempt("4")
    assert attempt.judgement == ("slower", 2, ())
    assert "no mistake" in wording.response(puzzle, attempt)[1]


def test_a_pop_that_loses_on_the_spot_says_why():
    puzzle = puzzle_of("pop-out", "1 2 7 5 3 3 5 3 5 4 5 6")
    assert wording.response(puzzle, puzzle.attempt("pop 3")) == (
        "That loses on the spot",
        "Yellow wins with a line made by Red's pop.",
    )


def test_a_turn_of_two_plies_counts_as_two_moves():
    puzzle = puzzle_of("power-up", "1 1 2 2", horizon=3)
    assert (puzzle.length, puzzle.theme) == (2, "double")
    assert puzzle.attempt("double3").judgement == ("right", 2, ())
    assert puzzle.attempt("double3 4").solved
    assert wording.written_answer(puzzle).startswith("Red double4 then 3. Starting with ")


def test_a_defence_says_just_what_is_proven():
    puzzle = puzzle_of("standard", "1 1 2 2 3", "defend")
    assert puzzle.attempt("4").solved
    assert puzzle.attempt("7").judgement == ("loses", 1, ("4",))
    assert wording.conclusion(puzzle) == (
        "After any other first move, Red wins within 1 move. "
        "After this one, Red can't force a win within 4."
    )


@pytest.mark.parametrize(
    ("rules", "moves", "goal", "cause"),
    [
        ("standard", "4", "win", "no win within 3"),
        ("standard", "4 4 5", "defend", "2 of 7 moves hold"),
        ("standard", "1 2 1 2 1 2 1", "win", "over"),
        ("pop-out", "1 2 p1 p2 4 4 5 5", "win", "occurred twice"),
    ],
)
def test_other_positions_are_no_puzzles(rules, moves, goal, cause):
    with pytest.raises(NoPuzzleError, match=cause):
        puzzle_of(rules, moves, goal)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("", "needs a move"), ("1 3 4", "not on the way"), ("9", "column"), ("p4", "p4")],
)
def test_an_attempt_that_cannot_be_judged_is_refused(moves, cause):
    with pytest.raises(FourfoldError, match=cause):
        puzzle_of("standard", "4 4 5 5").attempt(moves)


def test_grades_follow_difficulty_within_each_goal():
    collection = shipped("pop-out")
    for goal in Goal:
        easy, medium, hard = (
            [
                p.difficulty
                for p in map(collection.puzzle, collection.numbers(grade))
                if p.goal is goal
            ]
            for grade in ("easy", "Medium", " hard")
        )
        assert max(easy) <= min(medium) <= max(medium) <= min(hard)
        assert max(map(len, (easy, medium, hard))) - min(map(len, (easy, medium, hard))) <= 1


def test_the_daily_puzzle_repeats_only_after_all_the_medium_and_hard_ones():
    collection = shipped("pop-out")
    expected = collection.numbers("medium") + collection.numbers("hard")
    days = (date(2027, 1, 1) + timedelta(days) for days in range(len(expected)))
    assert sorted(map(collection.daily, days)) == sorted(expected)


def test_judging_an_attempt_loads_no_numba():
    run_python(
        "-c",
        "import sys; from fourfold.puzzles import shipped, wording\n"
        "puzzle = shipped('pop-out').puzzle(1)\n"
        "wording.response(puzzle, puzzle.attempt(puzzle.answer()[0]))\n"
        "assert 'numba' not in sys.modules",
    )
