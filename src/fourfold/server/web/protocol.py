"""uvicorn's WebSocket protocol, made to drop a client that has stopped reading.

An application can't do that: closing waits for the unsent bytes, which never go.
"""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from fourfold.server import limits


class ImpatientProtocol(WebSocketsSansIOProtocol):
    _stall: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(high=0)  # pause once the system's buffer is full

    def pause_writing(self) -> None:
        super().pause_writing()
        self._stall = self.loop.call_later(limits.UNREAD_WAIT, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._stall:
            self._stall.cancel()
