"""Every claim of the Pop Out lesson, checked by the engine."""

import pytest

from fourfold import Engine, Game, Limit, Outcome, Player
from fourfold.puzzles import lessons
from fourfold.review.threats import threats_in

RED, YELLOW = Player.FIRST, Player.SECOND


def values(moves, plies, rules="pop-out"):
    """What the engine proves of each move within so many plies: {move: (winner, plies)}."""
    verdicts = Engine(book=False).analyse(Game(rules, moves), Limit(plies=plies))
    return {m: (v.winner, v.plies) for m, v in verdicts.items() if v.winner and v.plies <= plies}


def wins(moves, plies, rules="pop-out"):
    return {move: n for move, (winner, n) in values(moves, plies, rules).items() if winner is RED}


def red_threats(moves):
    return {(t.cell, t.parity) for t in threats_in(Game("pop-out", moves)) if t.player is RED}


def names(game, cells):
    return sorted(game.variant.geometry.cells[cell].name for cell in cells)


def test_the_lesson_has_five_chapters_for_red():
    assert [Game("pop-out", c.moves).turn for c in lessons.LESSONS["pop-out"]] == [RED] * 5


def test_one_pop_wins_at_once_and_no_drop_does():
    moves, [task] = lessons.WINNING_POP[1:3]
    assert wins(moves, 1) == {task.move: 1}
    game = Game("pop-out", f"{moves} {task.move}")
    assert [names(game, line) for line in game.deciding_lines()] == [["b2", "c2", "d2", "e2"]]


def test_one_of_three_pops_loses_on_the_spot():
    moves, [task] = lessons.LOSING_POP[1:3]
    assert [m for m in Game("pop-out", moves).legal_moves() if m[0] == "p"] == ["p1", "p3", "p7"]
    assert values(moves, 1) == {task.move: (YELLOW, 1)}
    game = Game("pop-out", f"{moves} {task.move}")
    assert [names(game, line) for line in game.deciding_lines()] == [["b1", "c1", "d1", "e1"]]


def test_the_only_move_that_makes_a_red_line_makes_a_yellow_one_too():
    moves, [task] = lessons.DOUBLE_FOUR[1:3]
    assert values(moves, 1)[task.move] == (YELLOW, 1)
    assert Game("pop-out", f"{moves} {task.move}").outcome == Outcome(YELLOW, "double-line")
    assert wins(moves, 1, "pop-out,double-four=popper") == {task.move: 1}


@pytest.mark.parametrize("chapter", [lessons.REOPENED_COLUMN, lessons.TURNED_PARITY])
def test_only_the_pop_wins_in_two_and_yellow_can_block_only_one_threat(chapter):
    pop, finish = chapter.tasks
    assert wins(chapter.moves, 3) == {pop.move: 3}
    popped = f"{chapter.moves} {pop.move}"
    replies = values(popped, 2)
    assert set(replies) == set(Game("pop-out", popped).legal_moves())
    assert {winner for winner, _ in replies.values()} == {RED}
    assert replies[pop.reply] == (RED, 2)
    assert len(red_threats(popped)) == 2
    assert len(red_threats(f"{popped} {pop.reply}")) == 1
    assert wins(f"{popped} {pop.reply}", 1) == {finish.move: 1}


def test_the_full_column_reopens_for_the_winning_drop():
    moves, (pop, finish) = lessons.REOPENED_COLUMN[1:3]
    assert finish.move not in Game("pop-out", moves).legal_moves()
    game = Game("pop-out", f"{moves} {pop.move} {pop.reply} {finish.move}")
    assert [names(game, line) for line in game.deciding_lines()] == [["c3", "c4", "c5", "c6"]]


def test_the_pop_turns_an_even_threat_into_odd_ones():
    moves, (pop, _) = lessons.TURNED_PARITY[1:3]
    assert red_threats(moves) == {("c4", "even")}
    assert wins(moves, 1) == {}
    assert red_threats(f"{moves} {pop.move}") == {("c3", "odd"), ("g3", "odd")}
    pops = [move for move in Game("pop-out", moves).legal_moves() if move[0] == "p"]
    parities = {move: [parity for _, parity in red_threats(f"{moves} {move}")] for move in pops}
    assert [move for move in pops if parities[move] == ["odd", "odd"]] == [pop.move]
