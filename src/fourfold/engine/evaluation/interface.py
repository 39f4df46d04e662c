"""What the general search may guess about a game. No proof rests on it."""

from typing import Any, Protocol

from fourfold.rules import Bits, State


class Evaluation(Protocol):
    """A named tuple of weights and masks. Like the rules, it runs both plain and compiled.

    Every state is ongoing, and `moves` are legal moves of it.
    """

    def score(self, rules: Any, state: State) -> int:
        """A guess, from the mover's side. 100 is a clear edge, and 600 is nearly won."""

    def forcing(self, rules: Any, state: State, moves: Bits) -> Bits:
        """The moves that are worth following beyond the horizon."""
