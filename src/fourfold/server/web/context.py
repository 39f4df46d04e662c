"""What a route knows about its request."""

from starlette.requests import HTTPConnection

from fourfold.server.service import Service
from fourfold.server.throttle import household


def service_of(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


def address_of(connection: HTTPConnection) -> str:
    return household(connection.client.host) if connection.client else ""
