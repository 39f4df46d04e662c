"""A subclass that changes the rules or the board inherits no declaration."""

import pytest

from fourfold import RulesError
from fourfold.rules import DROP, Cube, Grid, Trait
from fourfold.variants.qubic import Qubic, QubicRules
from fourfold.variants.standard import Standard, StandardRules


class OtherGrid(Grid):
    pass


class OtherRules(StandardRules):
    pass


class FallingRules(QubicRules):
    def moves(self, state):
        return (state.occupied() << 16 | 0xFFFF) & ~state.occupied() & self.board.cells


class Falling(Qubic):
    def build(self):
        return FallingRules(Cube())


@pytest.mark.parametrize(
    ("rules", "board", "declared"),
    [(StandardRules, Grid, True), (StandardRules, OtherGrid, False), (OtherRules, Grid, False)],
)
def test_traits_belong_to_one_class_of_rules_on_one_class_of_board(rules, board, declared):
    class Changed(Standard):
        def build(self):
            return rules(board(*self.grid()))

    assert (Trait.PLAIN_DROPS in Changed({}).traits) == declared


def test_qubic_with_gravity_keeps_neither_its_threats_nor_its_symmetries():
    assert Qubic.threats_force
    assert not Falling.threats_force
    assert len(Falling({}).symmetries()) == 8


def test_columns_cannot_name_the_stacks_of_a_cube():
    class Dropping(Falling):
        kinds = (DROP,)

    with pytest.raises(RulesError, match="falling = True"):
        Dropping({})
