"""The text of the rules. The site, the docs and the printed sheet all take it from here."""

from dataclasses import dataclass

from fourfold.language import t, tc

NUMBER_WORDS = {
    3: tc("discs in a line", "three"),
    4: tc("discs in a line", "four"),
    5: tc("discs in a line", "five"),
    6: tc("discs in a line", "six"),
}


@dataclass(frozen=True)
class Example:
    """A real position at the game's default options; with `move`, it is shown before and after.

    Under other options it is shown only if it plays out alike.
    """

    caption: str
    moves: str
    move: str = ""


@dataclass(frozen=True)
class Passage:
    """`house` marks our ruling where published rules are silent or disagree.

    `{line}` in the text stands for the line's length, as a word. Short forms of the rules leave
    out the `fine_print`.
    """

    text: str
    example: Example | None = None
    house: bool = False
    fine_print: bool = False


@dataclass(frozen=True)
class Known:
    """What is proven of a game at its default options, in whole sentences for players."""

    text: str
    first_wins: bool = False  # and the level `best` surely does so


DROPPING = Passage(
    t("Take turns to drop a disc into a column with room. It lands on the lowest empty cell.")
)
FULL_BOARD_DRAWS = Passage(
    t("A full board with no line is a draw. A line on the last disc counts.")
)
ENDLESS_DISCS = Passage(t("Plain discs never run out."), house=True, fine_print=True)
REPETITION = Passage(
    t(
        "The third occurrence of a position is a draw at once, and so is a game that is still "
        "running after 1,000 moves. The start counts as an occurrence."
    ),
    house=True,
)


def line_wins(example: Example | None = None) -> Passage:
    return Passage(
        # Translators: in all the rules, {line} is a number as a word, such as "four".
        t(
            "Whoever makes a line wins: {line} or more of their discs, straight and unbroken, "
            "across, up or diagonally."
        ),
        example,
    )
