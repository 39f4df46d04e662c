"""Qubic: four in a row in a 4x4x4 cube."""

from typing import NamedTuple

from fourfold.language import t
from fourfold.rules import (
    PLACE,
    Bits,
    Cube,
    Example,
    Known,
    Passage,
    State,
    Trait,
    Variant,
    declares,
    judge,
)
from fourfold.rules.geometry import Symmetry
from fourfold.rules.manual import FULL_BOARD_DRAWS

# Renumbering every axis alike in these ways also takes lines to lines: the cube can be turned
# inside out, and its middle slices exchanged.
RELABELLINGS = ((1, 0, 3, 2), (0, 2, 1, 3), (1, 3, 0, 2))


@declares(Trait.OPEN_CUBE, Trait.LASTING_CELLS, Trait.ONLY_FILLS, on=Cube)
class QubicRules(NamedTuple):
    board: Cube

    def moves(self, state: State) -> Bits:
        return self.board.cells & ~state.occupied()

    def play(self, state: State, move: Bits) -> State:
        return judge(self.board, state.with_disc(move))


class Qubic(Variant):
    name = "qubic"
    title = t("Qubic")
    summary = t("Four layers, and 76 lines through the cube.")
    known = Known(
        t(
            "Red wins by starting in a corner, within 47 moves. Oren Patashnik showed that Red "
            "wins in 1980."
        ),
        first_wins=True,
    )
    showcase = "1a1 2c2 2b2 3b3 3c3 1d1 4d4"
    menu_order = 8
    aliases = ("3d-tic-tac-toe",)
    known_as = ("3D Tic-Tac-Toe",)
    kinds = (PLACE,)
    threats_force = True

    def build(self) -> QubicRules:
        return QubicRules(Cube())

    def symmetries(self) -> list[Symmetry]:
        if Trait.OPEN_CUBE not in self.traits:  # a subclass with other rules
            return super().symmetries()
        return self.geometry.symmetries(RELABELLINGS)

    def passages(self) -> list[Passage]:
        return [
            Passage(t("Four layers make a cube. Take turns to place a disc on any empty cell.")),
            Passage(
                t(
                    "Whoever makes a straight line of {line} wins. It may lie in one layer: "
                    "across, up or diagonally."
                ),
                Example(t("A line within layer 2."), "2a2 1a1 2b2 3c3 2c2 4d1 2d2"),
            ),
            Passage(
                t(
                    "Or it may pass through all the layers, straight or on a slant. There are 76 "
                    "lines in all."
                ),
                Example(t("A line from corner to corner of the cube."), self.showcase),
            ),
            FULL_BOARD_DRAWS,
        ]
