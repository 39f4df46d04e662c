"""What the rules say to players: options, refusals, lost turns, and where a turn ends."""

import pytest

from fourfold import Game, IllegalMoveError
from fourfold.notation import read_rules
from tests.games import played

SET_UP = read_rules("pop-ten").showcase.removesuffix("p4")


def last(game, hook):
    return getattr(game.variant, hook)(game.states[-2], game.moves[-1])


@pytest.mark.parametrize(
    ("rules", "title"),
    [
        ("pop-out", "Pop Out"),
        ("standard,size=8x7,line=5", "Standard, 8x7 board, 5 in a row"),
        ("pop-out,double-four=popper", "Pop Out, if a pop gives both a line the popper wins"),
        ("five-in-a-row,sides=filled", "Five in a Row, the outer columns start filled"),
    ],
)
def test_options_in_words(rules, title):
    assert read_rules(rules).full_title == title


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Quicksand Four In a Row", "rowtris"),
        ("Giveaway Four In a Row", "anti"),
        ("Zero G Four In a Row", "spider"),
        ("4 op een rij (tetris)", "rowtris"),
    ],
)
def test_other_sites_titles(title, name):
    assert read_rules(title).name == name


@pytest.mark.parametrize(
    ("rules", "moves", "cause"),
    [
        ("power-up", "4 3 bomb1 2", "after a Bomb you must pop one of the opponent's discs"),
        ("power-up", "double1 wall2", "after a Double you must drop a plain disc"),
        ("power-up", "1 1 2 2 wall3 4", "after a Wall you must drop a plain disc that doesn't"),
        ("pop-ten", "1 1", "each row is filled before the next is begun"),
        ("pop-ten", f"{SET_UP} p4 p5 5", "the disc came from column 5"),
    ],
)
def test_a_refusal_is_a_sentence(rules, moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Game(rules, moves)


def test_a_bomb_with_nothing_to_pop_says_so():
    assert last(Game("power-up", "4 4 bomb1"), "notice") == (
        "Yellow has no disc in the bottom row, so the Bomb pops nothing."
    )
    popping = Game("power-up", "4 3 bomb1")
    assert (last(popping, "notice"), last(popping, "ends_turn")) == ("", False)


def test_a_lost_turn_is_told_and_ends_the_turn_before_it():
    told = set()
    for seed in range(30):
        game = played("pop-ten", seed)
        variant, states = game.variant, game.states
        for before, move, after in zip(states, game.moves[:-1], states[1:], strict=False):
            dropped, passed = move.kind.name == "drop", after.turn != before.turn
            assert variant.ends_turn(before, move) == (dropped or passed)
            assert bool(variant.notice(before, move)) == (dropped != passed)
            told.add(variant.notice(before, move))
    assert "Yellow has no disc in the bottom row, and loses the turn." in told
    assert "Red has no disc left in the bottom row, so the turn ends." in told


@pytest.mark.parametrize(
    ("rules", "pictures"),
    [("standard,size=8x7", 1), ("standard,line=5", 0), ("standard,size=4x4", 0)],
)
def test_the_manual_shows_only_what_holds_under_the_options(rules, pictures):
    assert sum(p.example is not None for p in read_rules(rules).manual()) == pictures
