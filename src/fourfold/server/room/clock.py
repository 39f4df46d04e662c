"""A game's clock. All times are service time, so downtime is charged to nobody."""

from dataclasses import dataclass

from fourfold.rules import Player
from fourfold.rules.outcome import PLAYERS
from fourfold.server.limits import DAY, MINUTE
from fourfold.server.messages.commands import DailyControl, LiveControl


@dataclass(frozen=True, slots=True)
class Clock:
    control: LiveControl | DailyControl
    first: float  # seconds left at the time `since`
    second: float
    started: bool = False
    running: Player | None = None
    since: float = 0.0

    @classmethod
    def full(cls, control: LiveControl | DailyControl) -> "Clock":
        daily = isinstance(control, DailyControl)
        return cls(control, _allowance(control), _allowance(control), started=daily)

    @property
    def daily(self) -> bool:
        return isinstance(self.control, DailyControl)

    @property
    def runs_out(self) -> float | None:
        return self.since + self.left(self.running, self.since) if self.running else None

    def left(self, player: Player, now: float) -> float:
        banked = self.first if player is Player.FIRST else self.second
        # After a crash the stored service time can be a moment behind `since`.
        spent = max(0.0, now - self.since) if player is self.running else 0.0
        return max(0.0, banked - spent)

    def switched(self, to: Player | None, now: float, *, turn_played: bool) -> "Clock":
        """Stopped for whoever it ran for, and running for `to`."""
        left = {player: self.left(player, now) for player in PLAYERS}
        if self.running and isinstance(self.control, LiveControl):
            left[self.running] += self.control.increment if turn_played else 0
        elif self.running and (to or turn_played):
            left[self.running] = _allowance(self.control)
        return Clock(self.control, left[Player.FIRST], left[Player.SECOND], self.started, to, now)


def _allowance(control: LiveControl | DailyControl) -> float:
    return control.days * DAY if isinstance(control, DailyControl) else control.minutes * MINUTE
