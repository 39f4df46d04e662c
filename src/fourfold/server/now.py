"""The present moment, as the pure parts of the server are told it."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Now:
    service: float  # seconds that pass only while a server is up; clocks run on these
    wall: float  # for dates, and for the age of invitations
    servers: Mapping[str, float]  # the service time at which each last reported
