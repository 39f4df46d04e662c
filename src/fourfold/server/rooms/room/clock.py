"""A game's clock. All times are service time, so downtime is charged to nobody."""

from dataclasses import dataclass, replace

from fourfold.rules import Player
from fourfold.rules.outcome import PLAYERS
from fourfold.server.limits import DAY, MINUTE

_LEAST_LEFT = 1.0  # so that a takeback never loses the game on the spot


@dataclass(frozen=True, slots=True)
class LiveControl:
    minutes: int
    increment: int

    @property
    def allowance(self) -> float:
        return self.minutes * MINUTE


@dataclass(frozen=True, slots=True)
class DailyControl:
    days: int

    @property
    def allowance(self) -> float:
        return self.days * DAY


Control = LiveControl | DailyControl


@dataclass(frozen=True, slots=True)
class Clock:
    control: Control
    first: float  # seconds left at the time `since`
    second: float
    started: bool = False
    running: Player | None = None
    since: float = 0.0
    free_plies: int = 1  # those played before it started, which earned no increment

    @classmethod
    def full(cls, control: Control) -> "Clock":
        daily = isinstance(control, DailyControl)
        return cls(control, control.allowance, control.allowance, started=daily)

    @property
    def daily(self) -> bool:
        return isinstance(self.control, DailyControl)

    @property
    def runs_out(self) -> float | None:
        return self.since + self.left(self.running, self.since) if self.running else None

    def left(self, player: Player, now: float) -> float:
        banked = self.first if player is Player.FIRST else self.second
        # `since` is ahead during a holiday, and can be for a moment after a crash.
        spent = max(0.0, now - self.since) if player is self.running else 0.0
        return max(0.0, banked - spent)

    def switched(self, to: Player | None, now: float, *, turn_played: bool) -> "Clock":
        """The clock stopped for whoever it ran for, and running for `to`."""
        left = {player: self.left(player, now) for player in PLAYERS}
        if self.running and isinstance(self.control, LiveControl):
            left[self.running] += self.control.increment if turn_played else 0
        elif self.running and (to or turn_played):
            left[self.running] = self.control.allowance
        first, second = left.values()
        return Clock(self.control, first, second, self.started, to, now, self.free_plies)

    def held_until(self, until: float, now: float) -> "Clock":
        """The running clock, standing still until that time, or going on if it has passed."""
        if self.running is None or max(until, self.since) <= now or until == self.since:
            return self
        first, second = (self.left(player, now) for player in PLAYERS)
        return replace(self, first=first, second=second, since=max(until, now))

    def without_increment(self, player: Player, now: float) -> "Clock":
        """The clock less the increment of one turn that this player has taken back."""
        if not isinstance(self.control, LiveControl):
            return self
        taken = min(self.control.increment, max(0.0, self.left(player, now) - _LEAST_LEFT))
        if player is Player.FIRST:
            return replace(self, first=self.first - taken)
        return replace(self, second=self.second - taken)
