"""Blocking and reporting someone."""

from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from fourfold.server import limits
from fourfold.server.rooms.messages.commands import SeatKey
from fourfold.server.web.messages import Asked, Key
from fourfold.server.web.text import one_line


class Someone(Asked):
    """A profile by its name, your opponent by your seat, or the host of a challenge."""

    name: Key | None = None
    seat: SeatKey | None = None
    challenge: Key | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if [self.name, self.seat, self.challenge].count(None) != 2:
            raise ValueError("give one of name, seat and challenge")
        return self


class Report(Someone):
    text: Annotated[str, Field(max_length=limits.REPORT_LENGTH), AfterValidator(one_line)] = ""


class Unblock(Asked):
    id: int = Field(strict=True, ge=1, le=1 << 53)


class Blocked(BaseModel):
    id: int
    name: str
