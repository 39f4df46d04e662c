"""A strategy that wins, or strategies that don't lose."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from fourfold.game import Game
from fourfold.proofs.positions import Key, Symmetries, spent_positions
from fourfold.rules import Move, Player, State
from fourfold.rules.errors import FourfoldError

LONGEST_WIN = 250  # in plies
MOST_ENTRIES = 1_000_000

_symmetries = lru_cache(8)(Symmetries)  # Qubic's are slow to work out


class ProofError(FourfoldError):
    """A proof that can't be read, or that doesn't prove what it claims."""


class Entry(NamedTuple):
    """The winner plays `moves[0]`, and wins within `plies`.

    The other moves are a plan. If the reply leads to a position with no entry, the winner plays
    them in order until there is a win at once.
    """

    plies: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Proof:
    """The claim that `winner` wins `game` within `plies` more plies, and the strategy for it.

    Of a position's symmetric images only the least has an entry, and a win at once needs none.

    With no winner, the claim is that each player in `holds` cannot lose, by playing the moves given
    there. If both are in it, the game is a draw.
    """

    game: Game
    winner: Player | None
    plies: int
    entries: dict[Key, Entry] = field(repr=False)
    holds: dict[Player, dict[Key, Move]] = field(default_factory=dict, repr=False)

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game, self.winner, self.plies, self.entries, self.holds)

    @property
    def size(self) -> int:
        """How many positions it gives a move for."""
        return len(self.entries) + sum(map(len, self.holds.values()))

    @cached_property
    def symmetries(self) -> Symmetries:
        return _symmetries(self.game.variant, spent_positions(self.game))

    def entry(self, state: State) -> Entry | None:
        """The entry for a position with the winner to move, turned to fit that position."""
        key, symmetry = self.symmetries.least_image(state)
        if found := self.entries.get(key):
            return Entry(found.plies, self.symmetries.from_image(symmetry, found.moves))
        return None
