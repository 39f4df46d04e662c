"""uvicorn's protocols, with the limits that only a protocol can keep.

These classes are not part of its public interface, so pyproject.toml caps its version.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from fourfold.server import limits


class _Fuse:
    """Cuts a connection unless it is put out in time. Closing would wait for unsent bytes."""

    __slots__ = ("_timer",)

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None

    def light(self, seconds: float, transport: asyncio.Transport) -> None:
        self._timer = self._timer or asyncio.get_running_loop().call_later(seconds, transport.abort)

    def put_out(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a client that has stopped reading."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._unread = _Fuse()
        self.transport.set_write_buffer_limits(high=0)  # pause once the system's buffer is full

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread.light(limits.UNREAD_WAIT, self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unread.put_out()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._unread.put_out()


class HttpProtocol(HttpToolsProtocol):
    """Bounds a request's line and headers in size and in time, and drops who stops reading."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head: int | None = None  # its bytes so far, while one is arriving
        self._unsent, self._unread = _Fuse(), _Fuse()
        self._unsent.light(limits.REQUEST_WAIT, transport)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None:
            self._head += len(data)
            if self._head > limits.MESSAGE_BYTES and not self.transport.is_closing():
                self.send_400_response("The request's address and headers are too long.")
        # Any byte stops uvicorn's own timer for idle connections.
        if self._head is not None or (self.cycle and self.cycle.response_complete):
            self._unsent.light(limits.REQUEST_WAIT, self.transport)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head = 0

    def on_headers_complete(self) -> None:
        self._head = None
        self._unsent.put_out()
        super().on_headers_complete()

    def shutdown(self) -> None:
        super().shutdown()
        if self.cycle and self.cycle.response_started:
            self.transport.close()  # a stream of analysis would hold up the stop

    def handle_websocket_upgrade(self) -> None:
        self.cycle = None  # type: ignore[assignment]  # so that no fuse is lit again
        super().handle_websocket_upgrade()
        del self.parser  # it refers back to us, which would keep both until a full collection

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread.light(limits.REQUEST_WAIT, self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._unread.put_out()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._unsent.put_out()
        self._unread.put_out()
