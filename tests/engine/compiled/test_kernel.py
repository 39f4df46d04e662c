"""A kernel has machine code for every set of types that it is given."""

from typing import NamedTuple

from fourfold import Game
from fourfold.engine.compiled import kernel
from fourfold.rules import Bits, Grid
from fourfold.variants.standard import StandardRules


class AllLines(Grid):
    def has_line(self, discs):
        return True


class Optimist(NamedTuple):
    weight: int = 1

    def guess(self):
        return self.weight


class Pessimist(NamedTuple):
    weight: int = 1

    def guess(self):
        return -self.weight


@kernel
def probe(rules, evaluation, discs: Bits):
    return rules.board.has_line(discs), evaluation.guess()


def test_the_board_and_the_other_arguments_are_part_of_the_key():
    rules = Game("standard").variant.rules
    assert probe(rules, Optimist(), 0) == (False, 1)
    assert probe(StandardRules(AllLines(*rules.board)), Optimist(), 0) == (True, 1)
    assert probe(rules, Pessimist(), 0) == (False, -1)
    assert probe(rules, Pessimist(0.5), 0) == (False, -0.5)
