"""What is asked of profiles, and what they show."""

from datetime import datetime

from pydantic import BaseModel, Field

from fourfold.server import limits
from fourfold.server.identity.profile import ProfileKind
from fourfold.server.ratings.messages import GameRating
from fourfold.server.web.messages import Asked, Key


class Credentials(Asked):
    name: Key
    password: Key


class SignUp(Credentials):
    bot: bool = Field(default=False, description="A program plays for it, and it is labelled so")


class SignedIn(BaseModel):
    token: str = Field(description="A program sends it in the header Fourfold-Profile")


class ChangePassword(Asked):
    password: Key = Field(description="The present one")
    new_password: Key


class EraseProfile(Asked):
    password: Key = Field(default="", description="A guest has none")


class TakeHoliday(Asked):
    days: int = Field(strict=True, ge=0, le=limits.HOLIDAY_DAYS, description="0 ends a holiday")


class OwnProfile(BaseModel):
    kind: ProfileKind | None = Field(description="Null before the first game")
    name: str | None = None
    silenced: bool = False
    banned: bool = False
    holiday_seconds: float = Field(default=0, description="Left of the holiday under way")
    holiday_days: int = Field(default=0, description="Left to take this year")


class PublicProfile(BaseModel):
    name: str
    bot: bool
    banned: bool
    on_holiday: bool
    created: datetime
    ratings: dict[str, GameRating] = Field(description="By the game's name")
