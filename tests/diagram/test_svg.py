import re
from xml.etree import ElementTree

import pytest

from fourfold import Game
from fourfold.variants import variant_classes

SVG = "{http://www.w3.org/2000/svg}"


def dots(svg, colour, width):
    """The centres of the dots of one colour and diameter."""
    found = []
    for path in ElementTree.fromstring(svg).iter(f"{SVG}path"):
        if (path.get("stroke"), path.get("stroke-width")) == (colour, str(width)):
            x = y = 0
            for dx, dy in re.findall(r"m(-?\d+) ?(-?\d+)h0", path.get("d")):
                x, y = x + int(dx), y + int(dy)
                found.append((x, y))
    return found


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("variant", variant_classes())
def test_every_cell_is_drawn_once_inside_the_picture_without_styles(variant, compact):
    game = Game(variant.name, variant.showcase)
    svg = game.svg(compact=compact)
    root = ElementTree.fromstring(svg)
    _, _, width, height = map(int, root.get("viewBox").split())
    holes, red, yellow = (dots(svg, c, 80) for c in ("#132363", "#f0503c", "#ffc83d"))
    in_tray = 0 if compact else sum(not disc.used for disc in game.variant.tray(game.state))
    beside_counters = 0 if compact else len(game.variant.counters(game.state))
    assert len(red + yellow) == len(game.discs()) + in_tray + beside_counters
    assert len(set(holes) - {*red, *yellow}) == len(game.variant.geometry.cells) - len(game.discs())
    assert all(40 < x < width - 40 and 40 < y < height - 40 for x, y in holes + red + yellow)
    assert variant.title in root.find(f"{SVG}title").text
    assert not re.search(r"style|\bid=|script", svg)
    assert not compact or ("<text" not in svg and len(svg) < 2500)


def test_discs_lie_where_they_fell():
    svg = Game("standard", "1 1 7").svg(compact=True)
    assert dots(svg, "#f0503c", 80) == [(70, 570), (670, 570)]
    assert dots(svg, "#ffc83d", 80) == [(70, 470)]


def test_every_cell_of_a_long_line_is_ringed():
    svg = Game("standard", "1 1 2 2 4 4 5 5 3").svg(compact=True)
    assert dots(svg, "#fff", 98) == [(x, 570) for x in range(70, 570, 100)]


def test_a_title_stays_text():
    root = ElementTree.fromstring(Game().svg(title="<b>Żółw & co\0</b>"))
    assert root.find(f"{SVG}title").text == "<b>Żółw & co </b>"


def test_a_game_draws_itself_in_a_notebook_and_saves(tmp_path):
    game = Game("qubic", "2b3")
    game.save_svg(tmp_path / "game.svg")
    assert (tmp_path / "game.svg").read_text().strip() == game._repr_svg_()
    assert "Red: 2b3. Yellow: no discs." in game._repr_svg_()
