"""A profile, and the little of it that a seat carries."""

from dataclasses import dataclass
from typing import Literal

ProfileKind = Literal["guest", "named", "bot"]


@dataclass(frozen=True, slots=True)
class Owner:
    """Whose a seat is. Rooms and the outbox store it as it is."""

    profile: int
    kind: ProfileKind = "guest"
    name: str = ""
    holiday_until: float = 0.0  # in service time


@dataclass(frozen=True, slots=True, kw_only=True)
class Profile:
    id: int
    name: str | None  # a guest has none
    bot: bool
    silenced: bool
    banned: bool
    created: float
    seen: float
    holiday_until: float  # in service time
    holiday_year: int
    holiday_taken: int  # days, in that year

    @property
    def kind(self) -> ProfileKind:
        return "guest" if self.name is None else "bot" if self.bot else "named"

    @property
    def owner(self) -> Owner:
        return Owner(self.id, self.kind, self.name or "", self.holiday_until)


@dataclass(frozen=True, slots=True)
class ProfileChanged:
    """A fact: a profile has a new name, has joined the `heir` as its guest, or is erased (None)."""

    profile: int
    heir: Owner | None
