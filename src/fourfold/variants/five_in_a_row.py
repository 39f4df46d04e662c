"""Five in a Row: Standard with a longer line, on a wider board whose sides may start full."""

from fourfold.language import t, tc
from fourfold.rules import Choice, Example, Known, Passage, Size, State, Variant
from fourfold.rules.errors import RulesError
from fourfold.rules.manual import DROPPING, FULL_BOARD_DRAWS, line_wins
from fourfold.variants.standard import StandardRules

NARROWEST_FILLED = 7


class FiveInARow(Variant):
    name = "five-in-a-row"
    title = t("Five in a Row")
    summary = t("A wider board, and five to a line.")
    known = Known(
        t(
            "Red cannot force a win: Yellow has an answer to every disc, in the same column or the "
            "next. Whether Yellow can force a win is not known."
        )
    )
    showcase = "3 3 4 4 5 5 6 2 4 6 7"
    menu_order = 4
    aliases = ("connect-five", "connect-5", "5-in-a-row")
    known_as = ("Connect Five", "5-in-a-Row")
    options = (
        Size("9x6"),
        Choice(
            "sides",
            t("The outer columns start"),
            {
                "empty": tc("the outer columns start", "Empty"),
                "filled": tc("the outer columns start", "Filled"),
            },
        ),
    )

    def build(self) -> StandardRules:
        board = self.grid(line=5)
        if self.settings["sides"] == "filled" and board.width < NARROWEST_FILLED:
            raise RulesError(
                t(
                    "sides=filled needs a width of {least} or more, not {width}",
                    least=NARROWEST_FILLED,
                    width=board.width,
                )
            )
        return StandardRules(board)

    def start(self) -> State:
        if self.settings["sides"] == "empty":
            return State()
        discs, geometry = [0, 0], self.geometry
        for row in range(geometry.height):
            discs[row % 2] |= 1 << geometry.at(0, row)
            discs[1 - row % 2] |= 1 << geometry.at(geometry.width - 1, row)
        return State(own=discs[0], other=discs[1])

    def passages(self) -> list[Passage]:
        return [
            DROPPING,
            line_wins(
                Example(t("Four are not enough: Red needs the fifth."), self.showcase[:-2], "7")
            ),
            FULL_BOARD_DRAWS,
            Passage(
                t(
                    "With filled sides, as in the boxed game, the two outer columns start full, "
                    "and their discs count in lines. Their colours alternate upward, from the "
                    "first player's on the left and the second player's on the right."
                ),
                house=True,
                fine_print=self.settings["sides"] == "empty",
            ),
        ]
