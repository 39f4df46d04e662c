"""What a search may leave out and still prove its result."""

from typing import Any, Protocol

from fourfold.rules import Bits, State


class Pruning(Protocol):
    """A named tuple that runs both plain and compiled. `moves` are legal, and the state ongoing.

    One that needs no field has a `filler`, since Numba can't call a method of an empty tuple.
    """

    def worthwhile(self, rules: Any, state: State, moves: Bits) -> Bits:
        """At least one of the moves. Proofs rest on this: none left out may beat all those kept.

        Where positions can repeat, leave out a move only if a kept one wins at once, or if it
        loses at once or to the very next ply.
        """
