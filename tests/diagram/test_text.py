import re
from textwrap import dedent

import pytest

from fourfold import Game
from fourfold.diagram import Picture, as_text
from fourfold.variants import variant_classes


def test_a_game_prints_as_its_board():
    assert str(Game("standard,size=4x4", "1 2 2")) == dedent("""\
          1  2  3  4
        | .  .  .  . |
        | .  .  .  . |
        | . (X) .  . |
        | X  O  .  . |
        +------------+
        X Red   O Yellow
        Yellow to move. Drop a disc.""")


@pytest.mark.parametrize(
    ("rules", "moves", "expected"),
    [
        ("standard", "1 1 2 2 4 4 5 5 3", "|[X][X][X][X][X] .  . |"),
        ("pop-out", "2 3 p2", "+----v----------------+"),
        ("anti,size=4x4", "2", "| .  #  .  . |\n| . (X) .  . |"),
        ("spider,size=4x4", "a2", "2|(X) *  .  * |"),
        ("power-up", "anvil1", "|(Xa) ."),
        ("power-up", "anvil1", "X Red     bomb  wall  double"),
        ("pop-ten", "", "O Yellow  Kept 0/10"),
        ("qubic", "2b4", "4| .  .  .  . |  | . (X) .  . |  | ."),
    ],
)
def test_each_game_shows_what_it_declares(rules, moves, expected):
    assert expected in str(Game(rules, moves))


@pytest.mark.parametrize("variant", variant_classes())
def test_colour_changes_nothing_else_and_plain_text_is_ascii(variant):
    game = Game(variant.name, variant.showcase)
    coloured = as_text(Picture.of(game), colour=True)
    assert coloured != str(game) == re.sub(r"\x1b\[[\d;]+m", "", coloured)
    assert str(game).isascii()
