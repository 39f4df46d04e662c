"""Short lessons, by game. The positions come from self-play, and a test checks every claim."""

from typing import NamedTuple

from fourfold.language import t


class Task(NamedTuple):
    ask: str
    move: str  # the only one that does what is asked
    hint: str
    reply: str = ""


class Chapter(NamedTuple):
    title: str
    moves: str
    tasks: tuple[Task, ...]
    headline: str
    moral: str
    shows_threats: bool = False


WINNING_POP = Chapter(
    t("A pop that wins"),
    "3 1 5 6 3 3 4 2 2 1 5 4 4 7",
    (
        Task(
            t(
                "You play Red. The handles under the board pop your own discs out of the bottom "
                "row, and the column sinks. No drop wins at once here, but one pop does. Find it."
            ),
            "p4",
            t(
                "You have three discs in the second row. Which column would bring a fourth down "
                "to it?"
            ),
        ),
    ),
    t("The line falls into place"),
    t(
        "The whole column sank one row, and your top disc fell into the gap. In Pop Out a blocked "
        "line is never safely blocked while that column's bottom disc is yours."
    ),
)

LOSING_POP = Chapter(
    t("A pop that loses"),
    "1 2 7 5 3 3 5 3 5 4",
    (
        Task(
            t(
                "A pop moves Yellow's discs too. One of your three pops loses on the spot. "
                "Find it, and play it to see why."
            ),
            "p3",
            t(
                "That one doesn't lose at once. Look for the yellow disc that would fall into a "
                "line."
            ),
        ),
    ),
    t("Lost on your own move"),
    t(
        "Yellow's disc fell into the bottom row and made a line, so Yellow wins without moving. "
        "Before every pop, look at where the other colour will land."
    ),
)

DOUBLE_FOUR = Chapter(
    t("The double four"),
    "3 6 2 4 6 2 5 5 3 7 4 7 5 3",
    (
        Task(
            t("One pop gives you four in a row. It looks like a win. Play it."),
            "p5",
            t("That makes no line. Which column has a red disc to bring down to the second row?"),
        ),
    ),
    t("Two lines, and Yellow wins"),
    t(
        "The same pop gave Yellow a line too. When both sides get one, the player who popped "
        "loses. (Some play it the other way round, which is an option in the menu of games.)"
    ),
)

REOPENED_COLUMN = Chapter(
    t("A full column reopens"),
    "3 3 4 7 1 2 p4 2 4 3 3 5 4 5 5 6 4 4 2 p2 3 6 5 2 3 5",
    (
        Task(
            t("Your three discs at the top of column 3 have no room for a fourth. Make room."),
            "p3",
            t("A full column takes no drop, but it can be popped if its bottom disc is yours."),
            reply="6",
        ),
        Task(
            t("That made two threats, and Yellow could block only one. Finish the game."),
            "3",
            t("Column 3 has room again, just above your three discs."),
        ),
    ),
    t("No column is closed for good"),
    t(
        "The pop freed the top cell, and your dead three became a line. Whoever owns the bottom "
        "disc of a full column decides when it opens."
    ),
)

TURNED_PARITY = Chapter(
    t("A pop turns a threat's parity"),
    "3 4 5 3 5 7 6 6 5 5 1 6 p3 1 5 4 2 1 3 2 1 1 4 4 4 4 1 2 2 2 6 7",
    (
        Task(
            t(
                "A threat is an empty cell that would make a line. Yours is in column 3 on row 4, "
                "an even row, and you can't reach it yet. Which pop trades it for two odd threats?"
            ),
            "p6",
            t("Look along the third row: you have two discs there, and a third could fall in."),
            reply="3",
        ),
        Task(
            t(
                "Your even threat went, and two came on row 3. Yellow has blocked one. Take the "
                "other."
            ),
            "7",
            t("Your other threat is at the right-hand end of row 3."),
        ),
    ),
    t("From even to odd"),
    t(
        "Without pops a threat stays on its row, and as the board fills the odd rows tend to fall "
        "to Red and the even rows to Yellow. One pop can change all that, so count again after "
        "each."
    ),
    shows_threats=True,
)

LESSONS = {"pop-out": (WINNING_POP, LOSING_POP, DOUBLE_FOUR, REOPENED_COLUMN, TURNED_PARITY)}
