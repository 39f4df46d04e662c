"""The players, and how a game between them ends."""

from dataclasses import dataclass
from enum import StrEnum

from fourfold.language import t

# Translators: the players' names, which fill {player}, {winner}, {loser} and {opponent}.
_RED, _YELLOW = t("Red"), t("Yellow")


class Player(StrEnum):
    FIRST = "first"
    SECOND = "second"

    @property
    def opponent(self) -> "Player":
        return Player.SECOND if self is Player.FIRST else Player.FIRST

    @property
    def colour(self) -> str:
        """What people call this player."""
        return _RED if self is Player.FIRST else _YELLOW


# Indexed by `State.turn`.
PLAYERS = (Player.FIRST, Player.SECOND)


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a draw. `reason` is a short fixed name, such as "line"."""

    winner: Player | None
    reason: str
