"""Hands sockets straight to `Sockets`, past the routing and its middleware.

Each of those layers would stay in memory, and wrap every message, for as long as a socket is open.
"""

import re

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from fourfold.server.web.context import part_of
from fourfold.server.web.sockets import Sockets

_SOCKET = re.compile(r"/api/([a-z]+)/([^/]+)/socket")


class SocketShortcut:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" and (path := _SOCKET.fullmatch(scope["path"])):
            socket = WebSocket(scope, receive, send)
            return await part_of(socket, Sockets).serve(socket, kind=path[1], name=path[2])
        await self._app(scope, receive, send)
