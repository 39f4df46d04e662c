"""Carries the host's orders to the server that has a SQLite file open.

SQLite must be written through one connection, so `fourfold admin` cannot write that file itself.
The server listens on loopback, and leaves its port and a key in a file that only its account reads.
"""

import asyncio
import json
import secrets
import socket
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

from fourfold.rules.errors import FourfoldError
from fourfold.server import keys, limits
from fourfold.server.moderation.admin import Admin, Order
from fourfold.server.refusals import RefusedError

_LOOPBACK = "127.0.0.1"
_PATIENCE = 10 * limits.MINUTE  # erasing a profile visits each of its games


class Console:
    def __init__(self, admin: Admin, database: Path) -> None:
        self._admin, self._file = admin, _address_file(database)
        self._key = keys.new_request_id()

    async def run(self) -> None:
        """Takes orders until it is cancelled."""
        server = await asyncio.start_server(self._answer, _LOOPBACK, 0)
        try:
            self._file.unlink(missing_ok=True)
            self._file.touch(mode=0o600)
            port = server.sockets[0].getsockname()[1]
            self._file.write_text(json.dumps({"port": port, "key": self._key}), encoding="utf-8")
            await asyncio.Event().wait()
        finally:
            server.close()
            self._file.unlink(missing_ok=True)

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError):
            async with asyncio.timeout(limits.HELLO_WAIT):
                key, _, order = (await reader.readline()).partition(b" ")
            if not secrets.compare_digest(key, self._key.encode()):
                return
            try:
                answer = {"done": await self._admin.obey(Order(**json.loads(order)))}
            except RefusedError as refusal:
                answer = {"refused": refusal.reason}
            writer.write(json.dumps(answer).encode())
            await writer.drain()


def send_order(database: Path, order: Order) -> str:
    """Has the running server carry out an order, and returns its answer."""
    try:
        address = json.loads(_address_file(database).read_text(encoding="utf-8"))
        with socket.create_connection((_LOOPBACK, address["port"]), _PATIENCE) as connection:
            connection.sendall(f"{address['key']} {json.dumps(asdict(order))}\n".encode())
            with connection.makefile("rb") as stream:
                answer = json.load(stream)
    except (OSError, ValueError):
        raise FourfoldError(
            f"the server that has {database} open does not answer. "
            "Run this on its machine, under its account"
        ) from None
    if "refused" in answer:
        raise FourfoldError(answer["refused"])
    return str(answer["done"])


def _address_file(database: Path) -> Path:
    return Path(f"{database}-admin")
