"""A stream of messages as server-sent events, which proxies and gzip pass on at once."""

import asyncio
from contextlib import aclosing
from typing import Any

from fastapi import Response
from pydantic import GetJsonSchemaHandler
from starlette.types import Receive, Scope, Send

from fourfold.server.analysis.analyst import Messages


class EventData:
    """Annotates a message's type, so that the OpenAPI document describes an event that holds it."""

    @staticmethod
    def __get_pydantic_json_schema__(core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        data = {"type": "string", "contentMediaType": "application/json"}
        properties = {"data": data | {"contentSchema": handler(core)}}
        return {"type": "object", "required": ["data"], "properties": properties}


class EventStream(Response):
    """It closes the stream as soon as the client goes, even while there is nothing to send.

    The status waits for the first message, so an error before that is a plain refusal.
    """

    media_type = "text/event-stream"

    def __init__(self, messages: Messages, status_code: int = 200) -> None:
        self._messages = messages
        self.status_code, self.background = status_code, None
        self.init_headers({"X-Accel-Buffering": "no"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sending = asyncio.create_task(self._send_all(send))
        leaving = asyncio.create_task(_until_gone(receive))
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            leaving.cancel()
            await asyncio.wait([sending, leaving])
        if not sending.cancelled():
            sending.result()

    async def _send_all(self, send: Send) -> None:
        start = {"type": "http.response.start", "status": 200, "headers": self.raw_headers}
        async with aclosing(self._messages) as messages:
            async for message in messages:
                if start:
                    await send(start)
                    start = {}
                body = f"data: {message.model_dump_json()}\n\n".encode()
                await send({"type": "http.response.body", "body": body, "more_body": True})
        await send({"type": "http.response.body"})


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
