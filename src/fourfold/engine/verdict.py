"""What the engine says of a position."""

from dataclasses import dataclass
from typing import Any

from fourfold.rules import Move, Player

CHANCE_NODES = 1_000
CHANCE_STRENGTH = f"two computers that each look at {CHANCE_NODES:,} positions a move"


@dataclass(frozen=True, init=False)
class Verdict:
    """A position's value: proven by search, or else estimated.

    A proven verdict has `winner` (None for a draw) and, for a win, `plies`: the plies to the end,
    the last included, when the winner hurries and the loser delays. Where `exact` is false the
    win is proven, but `plies` is only an upper bound.

    An unproven verdict has `estimate` instead, always from the first player's side: toward 1 the
    first player stands better, toward -1 the second. `depth` is how many plies were searched.

    Where a net made the estimate, `chances` has each player's chance to win, the first's first,
    if the game went on between CHANCE_STRENGTH.

    `cannot_win` is a side that is proven to have no win, where the rest is not proven.

    `line` is the best play found, starting with `move`. It may stop short of the end.
    """

    proven: bool
    winner: Player | None
    plies: int | None
    move: Move | None
    nodes: int
    exact: bool
    estimate: float | None
    line: tuple[Move, ...]
    depth: int
    chances: tuple[float, float] | None
    cannot_win: Player | None

    def __init__(
        self,
        proven: bool = False,
        winner: Player | None = None,
        plies: int | None = None,
        move: Move | None = None,
        nodes: int = 0,
        exact: bool = False,
        estimate: float | None = None,
        line: tuple[Move, ...] = (),
        depth: int = 0,
        chances: tuple[float, float] | None = None,
        cannot_win: Player | None = None,
    ) -> None:
        # A frozen dataclass's own __init__ takes as long as solving an easy position.
        own = self.__dict__
        own["proven"], own["winner"], own["plies"] = proven, winner, plies
        own["move"], own["nodes"], own["exact"] = move, nodes, exact
        own["estimate"], own["line"], own["depth"] = estimate, line, depth
        own["chances"], own["cannot_win"] = chances, cannot_win

    def estimate_for(self, player: Player) -> float | None:
        """The estimate from this player's side."""
        if self.estimate is None or player == Player.FIRST:
            return self.estimate
        return 0.0 - self.estimate

    def chance_for(self, player: Player) -> float | None:
        """This player's chance to win, from 0 to 1. None if proven, or if the game has no net."""
        return None if self.chances is None else self.chances[player == Player.SECOND]

    def rank(self, player: Player) -> tuple[int, float]:
        """A key that sorts verdicts from the worst to the best for this player."""
        if self.winner is None:
            return 0, self.estimate_for(player) or 0.0
        plies = self.plies or 0
        return (1, -plies) if self.winner == player else (-1, plies)

    def sharper_than(self, other: "Verdict") -> bool:
        """Whether this proves more about the same position than the other does."""
        if not self.proven or not other.proven:
            return self.proven
        return (self.exact, -(self.plies or 0)) > (other.exact, -(other.plies or 0))

    def as_json(self) -> dict[str, Any]:
        return {
            "proven": self.proven,
            "winner": self.winner and str(self.winner),
            "plies": self.plies,
            "move": self.move and str(self.move),
            "nodes": self.nodes,
            "exact": self.exact,
            "estimate": self.estimate,
            "line": [str(move) for move in self.line],
            "depth": self.depth,
            "chances": self.chances and list(self.chances),
            "cannot_win": self.cannot_win and str(self.cannot_win),
        }

    def __str__(self) -> str:
        if not self.proven:
            return "not proven" + ("" if self.estimate is None else f" ({self.estimate:+z.2f})")
        if self.winner is None:
            return "draw"
        if not self.plies:
            return f"{self.winner} has won"
        distance = f"{self.plies} {'ply' if self.plies == 1 else 'plies'}"
        return f"{self.winner} wins {'in' if self.exact else 'within'} {distance}"
