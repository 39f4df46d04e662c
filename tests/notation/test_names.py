import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold import RulesError
from fourfold.notation import read_rules

ALIASES = {
    "standard": ["connect-four", "four-in-a-row"],
    "pop-out": [],
    "pop-ten": ["pop-10"],
    "five-in-a-row": ["connect-five"],
    "power-up": [],
    "anti": ["anti-four-in-a-row", "anti-line4", "anti-stack4", "giveaway"],
    "rowtris": ["four-in-a-rowtris", "linetris", "connectris", "quicksand"],
    "spider": ["spider-four-in-a-row", "spider-line4", "zero-g", "stack-4x4"],
    "qubic": ["3d-tic-tac-toe"],
}


@pytest.mark.parametrize("name", ALIASES)
def test_names_and_aliases_are_read_in_any_spelling(name):
    for alias in [name, *ALIASES[name]]:
        for joint in ("-", " ", "_", "", "\u2013"):
            typed = alias.replace("-", joint)
            assert {read_rules(text).name for text in (typed, f" {typed.upper()}\n")} == {name}
    assert read_rules(read_rules(name).title).name == name


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("standard", (7, 6, 1, 4), "size line"),
        ("pop-out", (7, 6, 1, 4), "size line double-four"),
        ("pop-ten", (7, 6, 1, 4), ""),
        ("five-in-a-row", (9, 6, 1, 5), "size sides"),
        ("power-up", (7, 6, 1, 4), "size"),
        ("anti", (8, 8, 1, 4), "size line"),
        ("rowtris", (8, 8, 1, 4), "size line"),
        ("spider", (8, 8, 1, 4), "size line"),
        ("qubic", (4, 4, 4, 4), ""),
    ],
)
def test_defaults(name, shape, options):
    variant = read_rules(name)
    geometry = variant.geometry
    assert (geometry.width, geometry.height, geometry.layers, geometry.line) == shape
    assert list(variant.settings) == options.split()


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("pop-out,DOUBLE-FOUR=Popper,Size=8X7", "pop-out,size=8x7,double-four=popper"),
        (
            "Pop Out, size = 8 \u00d7 7, double four = popper,",
            "pop-out,size=8x7,double-four=popper",
        ),
        ("standard,size=7x6,line=4", "standard"),
        ("\ufeffstandard,size=10x10", "standard,size=10x10"),
    ],
)
def test_options_come_in_any_order_and_case(typed, written):
    assert read_rules(typed).full_name == written


def test_exactly_the_stated_sizes_are_allowed():
    for width in range(15):
        for height in range(15):
            rules = f"standard,size={width}x{height}"
            if 4 <= width <= 12 and 4 <= height <= 12 and width * (height + 1) <= 128:
                assert read_rules(rules).rules.board.cells.bit_count() == width * height
            else:
                with pytest.raises(RulesError, match=r"from 4 to 12|at most 128"):
                    read_rules(rules)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "The games are pop-out, standard"),
        ("pop-oot", "Did you mean pop-out?"),
        ("standard,colour=red", 'no option "colour"; its options: size, line'),
        ("qubic,size=4x4", "its options: none"),
        ("five-in-a-row,line=4", 'no option "line"'),
        ("standard,size=7x6,SIZE=7x6", "size is given twice"),
        ("standard,size", "needs a value"),
        ("standard,size=big", "WIDTHxHEIGHT"),
        ("standard,size=12x10", "at most 9 high"),
        ("standard,line=2", "from 3 to 6"),
        ("standard,line=7", "from 3 to 6"),
        ("standard,size=5x9,line=6", "a width of 6 or more"),
        ("five-in-a-row,size=4x6", "a width of 5 or more"),
        ("five-in-a-row,size=6x6,sides=filled", "a width of 7 or more"),
        ("pop-out,double-four=draw", "opponent or popper"),
        ("x" * 10_000, "at most 200 characters"),
        ("\x1b[2J", "\\x1b"),
        (None, "named by text"),
    ],
)
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(RulesError, match=re.escape(cause)):
        read_rules(typed)


PIECES = ["pop-out", "anti", ",", ",size=", ",line=", "=", "x", "4", "12", " ", "\u00b2", "\ud800"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_any_text_is_read_or_refused(typed):
    try:
        written = read_rules(typed).full_name
    except RulesError as refusal:
        written, message = None, str(refusal)
    assert read_rules(written).full_name == written if written else message.isprintable()
