"""Asking to be paired."""

from typing import Literal

from pydantic import BaseModel, Field

from fourfold.server.lobby.messages import Seated
from fourfold.server.rooms.messages.commands import DailyChoice, LiveChoice
from fourfold.server.web.language import Words
from fourfold.server.web.messages import Asked, RequestId
from fourfold.server.web.text import Name


class Seek(Asked):
    """Send it again every two seconds or so, with the same id, until it is answered with a seat."""

    id: RequestId
    rules: str = "pop-out"
    clock: LiveChoice | DailyChoice | None = None
    name: Name = ""
    rated: bool = Field(default=True, description="It is, if both have names and both wish it")


class Withdraw(Asked):
    id: RequestId


class Seeking(BaseModel):
    status: Literal["waiting", "paired", "withdrawn"]
    others: int = Field(default=0, description="How many more wait for the same game and clock")
    seat: Seated | None = None


class PairingPool(BaseModel):
    rules: str
    title: Words
    clock: LiveChoice | DailyChoice | None
    waiting: int
