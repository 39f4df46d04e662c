"""What the general search asks about a game, beyond its rules."""

from typing import Any, Protocol

from fourfold.rules import Bits, State


class Evaluation(Protocol):
    """A named tuple of weights and masks. Like the rules, it runs both plain and compiled.

    Every state is ongoing, and `moves` are legal moves of it.
    """

    def score(self, rules: Any, state: State) -> int:
        """A guess, from the mover's side. 100 is a clear edge, and 600 is nearly won."""

    def worthwhile(self, rules: Any, state: State, moves: Bits) -> Bits:
        """At least one of the moves. Proofs rest on this: none left out may beat all those kept.

        Where positions can repeat, leave out a move only if a kept one wins at once, or if it
        loses at once or to the very next ply.
        """

    def forcing(self, rules: Any, state: State, moves: Bits) -> Bits:
        """The moves that are worth following beyond the horizon."""
