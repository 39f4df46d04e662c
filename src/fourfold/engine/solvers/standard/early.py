"""Answers from the 12-disc book in plain Python, for the last plies before it."""

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.solvers.standard.book_file import BOOK_EMPTIES, plain_book_score
from fourfold.engine.solvers.standard.scores import UNKNOWN, plies_to_end, win_score
from fourfold.engine.solvers.standard.shape import CLASSIC, is_classic
from fourfold.engine.solvers.standard.tactics import safe_drops
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Bits, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.outcome import PLAYERS

_REACH = 6  # plies; plain Python gets no further in a move's time
_MIDDLE = CLASSIC.bit_count() // 2


class _UnansweredError(Exception):
    """The budget is spent, or the book lacks a position."""


class BookSolver(Solver):
    """Stands in for `StandardSolver` until that is compiled."""

    share = 0.7

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return settings.book and is_classic(variant)

    def warm(self) -> None:
        """The book is mapped when it is first read."""

    def clear(self) -> None:
        """Nothing is kept between calls."""

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        own, occupied, turn = game.state.own, game.state.occupied(), game.state.turn
        empties = (CLASSIC.cells ^ occupied).bit_count()
        if budget.plies or not BOOK_EMPTIES < empties <= BOOK_EMPTIES + _REACH:
            return None
        try:
            score, drop = _best(own, occupied, -UNKNOWN, UNKNOWN, budget)
        except _UnansweredError:
            return None
        move = self.variant.move_of_bit[CLASSIC.feet(drop & -drop)]
        if not score:
            return Verdict(True, move=move, exact=True)
        winner = PLAYERS[turn ^ (score < 0)]
        return Verdict(True, winner, plies_to_end(empties, score), move, exact=True)


def _best(own: Bits, occupied: Bits, alpha: int, beta: int, budget: Budget) -> tuple[int, Bits]:
    """The score, if it lies between `alpha` and `beta`, and drops of which the lowest gets it."""
    if budget.spent:
        raise _UnansweredError
    budget.spend(1)
    empty, landings, other = CLASSIC.cells ^ occupied, CLASSIC.landings(occupied), own ^ occupied
    if wins := CLASSIC.threats(own, landings):
        return win_score(empty.bit_count(), 1), wins
    dangers = CLASSIC.threats(other, empty)
    drops = safe_drops(CLASSIC, occupied, dangers)
    if not drops:
        return -win_score(empty.bit_count(), 2), landings & dangers or landings
    if empty.bit_count() == BOOK_EMPTIES:
        score = plain_book_score(CLASSIC, own, occupied)
        if score == UNKNOWN:
            raise _UnansweredError
        return score, drops
    best = drops
    for cell in sorted(indexes(drops), key=lambda cell: abs(cell - _MIDDLE)):
        score = -_best(other, occupied | 1 << cell, -beta, -alpha, budget)[0]
        if score > alpha:
            alpha, best = score, 1 << cell
        if alpha >= beta:
            break
    return alpha, best
