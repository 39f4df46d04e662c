"""How specialised solvers, books and proofs plug into the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, ClassVar

from fourfold.engine.budget import Budget
from fourfold.engine.limit import TABLE_MB
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Move, Player, Variant

# "module:Class", in the order in which they are asked. Each is imported when it is first needed.
SOLVERS: tuple[str, ...] = (
    "fourfold.engine.solvers.openings.solver:OpeningBook",
    #
    # Exact solvers for boards that only fill.
    "fourfold.engine.solvers.standard.solver:StandardSolver",
    "fourfold.engine.solvers.standard.holding:PairingSolver",
    #
    # Proofs and provers.
    "fourfold.engine.solvers.shipped:ShippedProof",
    "fourfold.engine.solvers.numbers.solver:ProofNumberSolver",
    "fourfold.engine.solvers.depth.solvers:PopOutProver",
    "fourfold.engine.solvers.depth.solvers:RowtrisProver",
    "fourfold.engine.solvers.depth.solvers:FiniteSolver",
)
# Those that need nothing compiled.
PLAIN_SOLVERS = (
    "fourfold.engine.solvers.openings.solver:OpeningBook",
    "fourfold.engine.solvers.shipped:ShippedProof",
    "fourfold.engine.solvers.standard.early:BookSolver",
)


@dataclass(frozen=True)
class Settings:
    book: bool = True  # whether shipped books and proofs may be used
    threads: int = 1
    table_bytes: int = TABLE_MB << 20  # the most that one solver's tables may take
    compiles: bool = True  # or else all runs as plain Python, and no Numba is loaded
    # Makes a game's evaluation, for a solver to choose what to try first.
    guide_for: Callable[[Variant], Any] | None = None


class Solver(ABC):
    """One engine's solver for one variant. It is never called from two threads at once.

    The games that it is given are ongoing and must not be changed. Their history counts: a
    position seen twice before is a draw on arrival, and so is the 1,000th ply. They may have
    begun anywhere, so the counts of discs don't tell whose turn it is.
    """

    # How much of the remaining budget it gets in `solve`; the general search needs the rest.
    share: ClassVar[float] = 0.9
    looks_up: ClassVar[bool] = False  # whether it answers at once, with no search
    # The nodes that it gets ahead of its turn, since the short wins that it finds there are exact.
    first_look: ClassVar[int] = 0
    shortens: ClassVar[bool] = True  # whether it is worth asking once a win is known

    def __init__(self, variant: Variant, settings: Settings) -> None:
        """Must be cheap: tables and compiling wait for `warm`."""
        self.variant = variant
        self.settings = settings

    @classmethod
    @abstractmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        """Whether the game declares all the traits that this solver rests on."""

    def always_answers(self, game: Game) -> bool:
        """Whether it surely solves this in about a second, so that `best` should wait for it."""
        return False

    @abstractmethod
    def warm(self) -> None:
        """Compile and load all that is needed. It is called once, before any clock starts."""

    @abstractmethod
    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        """A proven verdict with its move, or None to decline or give up.

        Count nodes with `budget.spend`; the engine fills in the verdict's. A win that may not be
        the shortest has `exact` false, and later solvers may then improve on it. `line` may be
        left empty. Where `budget.plies` is set, prove nothing that takes more plies than that.
        """

    def choose(self, game: Game, budget: Budget) -> Move | None:
        """A move for the level `best`. Override it where that is cheaper than a verdict.

        Following its moves must win a won game: a win's distance has to shrink.
        """
        verdict = self.solve(game, budget)
        return verdict.move if verdict else None

    def estimate(self, game: Game) -> Verdict | None:
        """A stored verdict, which need not be proven."""
        return None

    def cannot_win(self, game: Game) -> Player | None:
        """A side that is at once seen to have no win, in a game that `solve` left open."""
        return None

    @abstractmethod
    def clear(self) -> None:
        """Forget what earlier calls found."""


def solvers_for(variant: Variant, settings: Settings) -> list[Solver]:
    names = SOLVERS if settings.compiles else PLAIN_SOLVERS
    classes: list[type[Solver]] = [resolve_name(name) for name in names]
    return [cls(variant, settings) for cls in classes if cls.applies(variant, settings)]
