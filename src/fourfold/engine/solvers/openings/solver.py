"""The shipped books, as the engine sees them."""

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.solvers.openings.book import has_book, shipped_book
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Move, Variant


class OpeningBook(Solver):
    looks_up = True

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return settings.book and has_book(variant)

    def warm(self) -> None:
        self._book = shipped_book(self.variant)

    def clear(self) -> None:
        """A book learns nothing, so there is nothing to forget."""

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        verdict = None if budget.plies else self._book.verdict(game)
        return verdict if verdict and verdict.proven else None

    def estimate(self, game: Game) -> Verdict | None:
        return self._book.verdict(game)

    def choose(self, game: Game, budget: Budget) -> Move | None:
        """A win that is only "within" comes with no strategy, so a prover has to lead there."""
        verdict = self.solve(game, budget)
        return verdict.move if verdict and verdict.exact else None
