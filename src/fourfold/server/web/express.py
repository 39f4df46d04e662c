"""Takes sockets and well-formed commands past the framework's routing, dependencies and gzip.

Those would cost each move as much time again, and each socket much of its memory. Any other
command goes on to the ordinary route, which documents it and words the refusals.
"""

import re
from contextlib import suppress

from pydantic import ValidationError
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from fourfold.server.messages.commands import COMMAND, Command
from fourfold.server.refusals import RefusedError
from fourfold.server.service import Service
from fourfold.server.web.errors import as_response
from fourfold.server.web.sockets import room_socket

_COMMANDS = re.compile(r"/api/rooms/([\w-]+)/commands")
_SOCKET = re.compile(r"/api/rooms/([^/]+)/socket")
_BEARER = re.compile(rb"Bearer ([\w-]+)")


class Express:
    """It stands inside `Guard`, which has read the body."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (path := _SOCKET.fullmatch(scope["path"])):
            return await room_socket(WebSocket(scope, receive, send), path[1])
        request = _read(scope)
        if request is None:
            return await self._app(scope, receive, send)
        service, (room, secret, command) = self._service, request
        try:
            snapshot = await service.command(await service.hub.hold(room), secret, command)
            response = Response(snapshot, media_type="application/json")
        except RefusedError as refusal:
            service.metrics.refusals.labels(refusal.error).inc()
            response = as_response(refusal)
        await response(scope, receive, send)


def _read(scope: Scope) -> tuple[str, str, Command] | None:
    if scope.get("method") == "POST" and (path := _COMMANDS.fullmatch(scope["path"])):
        headers = dict(scope["headers"])
        bearer = _BEARER.fullmatch(headers.get(b"authorization", b""))
        if bearer and headers.get(b"content-type") == b"application/json":
            with suppress(ValidationError):
                return path[1], bearer[1].decode(), COMMAND.validate_json(scope["body"])
    return None
