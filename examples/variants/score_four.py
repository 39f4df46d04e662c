"""Score Four: four in a row in a 4x4x4 cube, in which discs fall through the layers."""

from typing import NamedTuple

from fourfold.rules import (
    PLACE,
    Bits,
    Cube,
    Example,
    Mark,
    Passage,
    State,
    Trait,
    Variant,
    declares,
    judge,
)
from fourfold.rules.manual import FULL_BOARD_DRAWS

LAYER = 16  # bits
BOTTOM = (1 << LAYER) - 1


@declares(Trait.ONLY_FILLS, Trait.LASTING_CELLS, on=Cube)
class ScoreFourRules(NamedTuple):
    board: Cube

    def moves(self, state: State) -> Bits:
        occupied = state.occupied()
        return (occupied << LAYER | BOTTOM) & ~occupied & self.board.cells

    def play(self, state: State, move: Bits) -> State:
        return judge(self.board, state.with_disc(move))


class ScoreFour(Variant):
    name = "score-four"
    title = "Score Four"
    summary = "Sixteen stacks, four high, and 76 lines."
    showcase = "1a1 1b2 2b2 1c3 1d4 2c3 3c3"
    kinds = (PLACE,)
    falling = True

    def build(self) -> ScoreFourRules:
        return ScoreFourRules(Cube())

    def prompt(self, state: State) -> str:
        return "Place a disc on a marked cell"

    def marks(self, state: State) -> list[Mark]:
        legal = self.rules.moves(state)
        return [Mark(cell, "playable") for cell in self.geometry.cells if legal >> cell & 1]

    def passages(self) -> list[Passage]:
        return [
            Passage(
                "Four layers make a cube, with layer 1 at the bottom. Take turns to place a disc "
                "in layer 1, or on top of a disc in the layer below.",
                Example("The dots show where Yellow may play.", self.showcase),
            ),
            Passage(
                "Whoever makes a straight line of {line} wins, within a layer or through them all.",
                Example("Red fills a stack.", "1a1 1b1 2a1 2b1 3a1 3b1", "4a1"),
            ),
            FULL_BOARD_DRAWS,
        ]
