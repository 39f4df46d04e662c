"""What a route knows about its request."""

from typing import Annotated, TypeVar

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from fourfold.server.throttle import household

Part = TypeVar("Part")

PROFILE_COOKIE = "fourfold_profile"
PROFILE_HEADER = "Fourfold-Profile"

_BEARER = HTTPBearer(auto_error=False, scheme_name="seat", description="A seat's secret")
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]


def part_of(connection: HTTPConnection, kind: type[Part]) -> Part:
    """This server's one object of that class, such as its `Lobby`."""
    part: Part = connection.app.state.parts[kind]
    return part


def address_of(connection: HTTPConnection) -> str:
    return household(connection.client.host) if connection.client else ""
