"""The puzzles that ship: all of them replayed, and a sample proven again in three ways."""

from collections import Counter
from random import Random

import pytest

from fourfold import Engine, Limit
from fourfold.notation import read_rules
from fourfold.puzzles import GRADES, shipped, shipped_games
from fourfold.puzzles.mining import faults, symmetry_key
from tests.games import NAMES

# Here a win in n moves takes 2n - 1 plies.
ALTERNATING = ["pop-out", "standard", "rowtris", "five-in-a-row"]


def judged_moves(puzzle, played=None):
    """(game, move, judgement) for every legal move of every step, or of one."""
    start = puzzle.game()
    for plies in puzzle.steps if played is None else [played]:
        game, step = start.copy(), puzzle.steps[plies]
        game.extend(plies)
        assert game.turn is puzzle.solver
        assert set(step) - {"*"} <= set(game.legal_moves())
        for move in game.legal_moves():
            yield game, move, step.get(move) or step["*"]


def moves_by(player, game, line):
    """How many plies of a line are this player's; and the game at its end."""
    game, count = game.copy(), 0
    for move in line:
        count += game.turn is player
        game.play(move)
    return count, game


def test_every_game_has_enough_puzzles_of_both_goals_and_every_grade():
    assert shipped_games() == NAMES
    for name in NAMES:
        collection = shipped(name)
        assert len(collection.puzzles) >= (300 if name == "pop-out" else 100)
        kinds = {(collection.puzzle(n).goal, grade) for n, grade in collection.grades.items()}
        assert kinds == {(goal, grade) for goal in ("win", "defend") for grade in GRADES}
        assert sum(puzzle.goal == "defend" for puzzle in collection.puzzles) >= 20


def test_half_of_the_pop_out_puzzles_cannot_be_solved_without_a_pop():
    popping = [p for p in shipped("pop-out").puzzles if p.theme == "pop"]
    assert len(popping) >= 160
    for puzzle in popping:
        rights = [puzzle.right_moves(played) for played in puzzle.steps]
        assert any(all(move.startswith("p") for move in right) for right in rights)


@pytest.mark.parametrize("name", NAMES)
def test_no_two_puzzles_are_the_same_under_a_symmetry(name):
    variant = read_rules(name)
    keys = Counter(symmetry_key(variant, p.game().state) for p in shipped(name).puzzles)
    assert set(keys.values()) == {1}


@pytest.mark.parametrize("name", NAMES)
def test_every_answer_and_refutation_ends_as_it_claims(name):
    for puzzle in shipped(name).puzzles:
        solver = puzzle.solver
        if puzzle.goal == "win":
            count, end = moves_by(solver, puzzle.game(), puzzle.answer())
            assert (count, end.outcome.winner) == (puzzle.length, solver)
        else:
            assert len(puzzle.right_moves()) == 1
        for game, move, (merit, moves, reply) in judged_moves(puzzle):
            count, end = moves_by(solver.opponent, game, [move, *reply])
            if merit == "loses":
                assert (count, end.outcome.winner) == (moves, solver.opponent)
            elif merit == "misses":
                assert reply or end.outcome.winner is None


@pytest.mark.parametrize("name", NAMES)
def test_a_sample_is_proven_again(name):
    collection = shipped(name)
    numbers = Random(name).sample(collection.numbers(), 6)
    assert list(faults(collection, numbers)) == [(number, "") for number in numbers]


def wins_within(game, player, left):
    """The definition, with no table, no ordering and no compiled code."""
    if game.outcome:
        return game.outcome.winner is player
    attacking = game.turn is player
    if attacking and not left:
        return False
    for move in game.legal_moves():
        game.play(move)
        won = wins_within(game, player, left - attacking)
        game.undo()
        if won == attacking:
            return attacking
    return not attacking


@pytest.mark.parametrize("name", NAMES)
def test_plain_search_finds_the_same_right_moves(name):
    wins = [puzzle for puzzle in shipped(name).puzzles if puzzle.goal == "win"]
    shortest = min(puzzle.length for puzzle in wins)
    for puzzle in [puzzle for puzzle in wins if puzzle.length == shortest][:3]:
        assert not wins_within(puzzle.game(), puzzle.solver, puzzle.length - 1)
        for game, move, judgement in judged_moves(puzzle, ""):
            after = moves_by(None, game, [move])[1]
            wins_in_time = wins_within(after, puzzle.solver, puzzle.length - 1)
            assert wins_in_time == (judgement.merit == "right")


@pytest.mark.parametrize("name", ALTERNATING)
def test_the_engine_agrees_with_every_judgement_of_a_sample(name):
    engine = Engine(book=False)
    short = [puzzle for puzzle in shipped(name).puzzles if puzzle.horizon <= 6]
    for puzzle in Random(name).sample(short, 5):
        solver, opponent = puzzle.solver, puzzle.solver.opponent
        for game, move, (merit, moves, reply) in judged_moves(puzzle):
            after = moves_by(None, game, [move])[1]
            verdict = engine.solve(after, Limit(plies=2 * moves + 1))
            found = verdict.winner, verdict.plies
            if merit == "loses":
                assert found == (opponent, max(0, 2 * moves - 1))
            elif merit == "misses":
                assert verdict.winner is not solver or verdict.plies > 2 * moves - 2
            elif puzzle.goal == "defend":
                assert verdict.winner is not opponent or verdict.plies > 2 * moves - 1
            else:
                assert found == (solver, 2 * moves - 2)
            if merit == "right" and reply:  # no reply holds out longer
                after.extend(reply)
                assert engine.solve(after, Limit(plies=2 * moves)).plies == 2 * moves - 3
