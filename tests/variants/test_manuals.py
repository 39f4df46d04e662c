"""Each example in the rules text shows what its caption says. X is Red, and O is Yellow."""

import pytest

from fourfold import Game
from fourfold.notation import read_rules
from tests.games import NAMES, board, marked, pictured

EXAMPLES = {
    passage.example.caption: Game(name, f"{passage.example.moves} {passage.example.move}")
    for name in NAMES
    for passage in read_rules(name).manual()
    if passage.example
}

# The winner, and the cells of the lines.
ENDINGS = {
    "A pop brings Red's line together.": ("first", "b2 c2 d2 e2"),
    "Red's pop hands Yellow the bottom row.": ("second", "d1 e1 f1 g1"),
    "Red pops into two lines.": ("second", "a1 a2 b1 b2 c1 c2 d1 d2"),
    "Red finishes a diagonal.": ("first", "b1 c2 d3 e4"),
    "Four are not enough: Red needs the fifth.": ("first", "c1 d1 e1 f1 g1"),
    "A Double and a plain disc win at once.": ("first", "a1 b1 c1 d1"),
    "Red makes a line, and loses.": ("second", "c2 d2 e2 f2"),
    "Red's line comes before the clear.": ("first", "e1 f1 g1 h1"),
    "A line within layer 2.": ("first", "2a2 2b2 2c2 2d2"),
    "A line from corner to corner of the cube.": ("first", "1a1 2b2 3c3 4d4"),
    "Red builds a line in from the left.": ("first", "a4 b4 c4 d4"),
}

# The board afterwards.
BOARDS = {
    "Red pops column 4, and the column sinks.": """
        . . . O . . .
        . . . X . . .
        . . O O X . .
    """,
    "Red's Anvil clears column 4.": """
        . . X . . . .
        . . X X X . .
    """,
    "After the Bomb, Red pops Yellow's disc.": ". X X X O . .",
    "Yellow fills the bottom row, which clears.": ". X . O . . O X",
}

# Who is to move, and what they may play.
CHOICES = {
    "The second row must be finished before the third.": ("first", "3 4 5 7"),
    "Red's disc in column 4 is in a line, so Red keeps it.": ("first", "p1 p5 p7"),
    "This disc can't go back into column 5.": ("first", "4"),
    "Yellow has played column 3, so Red may not.": ("first", "1 2 4 5 6 7 8"),
    "The dots show where Yellow may play.": (
        "second",
        "a1 a2 a4 a5 a6 a8 b1 b7 b8 c1 c8 d3 d8 e1 e4 e8 f1 f6 g1 g3 g7 h1 h2 h5 h6 h7 h8",
    ),
}


def test_every_example_is_checked():
    assert sorted(EXAMPLES) == sorted([*ENDINGS, *BOARDS, *CHOICES])


@pytest.mark.parametrize("caption", ENDINGS)
def test_ending(caption):
    game = EXAMPLES[caption]
    assert (game.outcome.winner, marked(game)) == ENDINGS[caption]


@pytest.mark.parametrize("caption", BOARDS)
def test_board(caption):
    assert board(EXAMPLES[caption]) == pictured(BOARDS[caption])


@pytest.mark.parametrize("caption", CHOICES)
def test_choice(caption):
    game = EXAMPLES[caption]
    turn, legal = CHOICES[caption]
    assert (game.turn, set(game.legal_moves())) == (turn, set(legal.split()))


def test_the_text_follows_the_options():
    def text(rules):
        return " ".join(passage.text for passage in read_rules(rules).manual())

    assert "four or more" in text("standard")
    assert "six or more" in text("standard,line=6")
    assert "the opponent wins" in text("pop-out")
    assert "the popper wins" in text("pop-out,double-four=popper")
