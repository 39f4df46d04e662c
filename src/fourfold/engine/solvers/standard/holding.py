"""What the inverse pairings say of a position that is too hard to solve."""

from typing import cast

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.solvers.standard.inverses import holding_drop, mover_cannot_win
from fourfold.game import Game
from fourfold.rules import Grid, Move, Player, Trait, Variant
from fourfold.rules.outcome import PLAYERS


class PairingSolver(Solver):
    """Keeps `best` from losing where a pairing holds, until the exact solver can take over."""

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        return Trait.PLAIN_DROPS in variant.traits

    def warm(self) -> None:
        """It is plain Python."""

    def clear(self) -> None:
        """It keeps nothing."""

    def solve(self, game: Game, budget: Budget) -> None:
        """A pairing shows only half of a draw."""

    def choose(self, game: Game, budget: Budget) -> Move | None:
        grid, state = cast(Grid, self.variant.rules.board), game.state
        column = holding_drop(grid, state.own, state.other)
        return None if column is None else self.variant.moves[column]

    def cannot_win(self, game: Game) -> Player | None:
        grid, state = cast(Grid, self.variant.rules.board), game.state
        if mover_cannot_win(grid, state.own, state.other):
            return PLAYERS[state.turn]
        holds = holding_drop(grid, state.own, state.other) is not None
        return PLAYERS[1 - state.turn] if holds else None
