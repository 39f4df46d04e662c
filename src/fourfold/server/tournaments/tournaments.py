"""The one way in to tournaments."""

from fourfold.server.tournaments import rows  # noqa: F401
from fourfold.server.web.sockets import OpenFeed


class Tournaments:
    def __init__(self, *parts: object) -> None:
        self.feeds: dict[str, OpenFeed] = {}

    def start(self) -> None:
        pass

    def close(self) -> None:
        pass

    async def tidy(self) -> None:
        pass
