"""Charges each address for the work that its requests cause. A point is about a millisecond."""

from fastapi import Request

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.throttle import Rate, Throttle
from fourfold.server.web.context import address_of

# Any other route costs 1.
PRICES = {"/api/qr": 20, "/sheet.pdf": 100, "/puzzles.pdf": 500, "/api/games/records": 40}
PICTURE_PRICE = 50
BYTES_A_POINT = 100  # of the query and the body, which are mostly moves to replay
_FREE = ("/api/rooms/", "/healthz")  # a game under way goes on, whatever its neighbours do


class Meter:
    """A dependency of every route. Static files are no route, so they are free too."""

    def __init__(self, scale: float) -> None:
        excess = t("Too many requests have come from your address.")
        self._work = Throttle(Rate(limits.WORK_BURST, limits.WORK_INTERVAL, excess).scaled(scale))

    async def __call__(self, request: Request) -> None:
        path = request.scope["path"]
        if not path.startswith(_FREE) or path.endswith("/games"):
            size = len(request.scope["query_string"]) + len(request.scope["body"])
            drawn = path.startswith("/pictures/") and path.endswith(".png")
            price = PICTURE_PRICE if drawn else PRICES.get(path, 1)
            self._work.spend(address_of(request), price + size // BYTES_A_POINT)
