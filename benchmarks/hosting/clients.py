"""Clients that cost much less than the server, so that it is the server that gets measured."""

import asyncio
import json
import random
from dataclasses import dataclass
from functools import cache
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from fourfold import Game

SCRIPT_PLIES = 200


class Http:
    """One kept-alive connection, for one request at a time."""

    def __init__(self, port: int) -> None:
        self.encodings = "identity"
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(
        self, path: str, body: object, secret: str = "", token: str = ""
    ) -> tuple[int, bytes]:
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        content, profile = json.dumps(body), f"Fourfold-Profile: {token}\r\n" if token else ""
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            f"Accept-Encoding: {self.encodings}\r\nAuthorization: Bearer {secret}\r\n"
            f"{profile}Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.partition(b"content-length:")[2].partition(b"\r\n")[0])
        return int(head[9:12]), await reader.readexactly(length)

    async def ask(self, path: str, body: object, secret: str = "", token: str = "") -> Any:
        status, answer = await self.post(path, body, secret, token)
        assert status == 200, answer
        return json.loads(answer)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
            self._streams = None


@dataclass(frozen=True)
class Seat:
    room: str
    secret: str

    @property
    def commands(self) -> str:
        return f"/api/rooms/{self.room}/commands"

    async def connect(self, port: int) -> ClientConnection:
        address = f"ws://127.0.0.1:{port}/api/rooms/{self.room}/socket"
        socket = await connect(
            address, proxy=None, ping_interval=None, open_timeout=60, close_timeout=1
        )
        await socket.send(json.dumps({"secret": self.secret}))
        return socket


async def seat_two(
    http: Http, tokens: tuple[str, str] = ("", ""), **choices: object
) -> tuple[Seat, Seat]:
    """The seats of a new room, the one that moves first first. With tokens, it is rated."""
    rated = {"rated": True} if any(tokens) else {}
    host = await http.ask("/api/rooms", choices | rated, token=tokens[0])
    guest = await http.ask("/api/join", {"code": host["code"]}, token=tokens[1])
    seats = Seat(host["room"], host["secret"]), Seat(guest["room"], guest["secret"])
    if rated:  # a lot gave the sides
        listed = await http.ask("/api/games", {"seats": [vars(seats[0])]})
        return seats if listed[0]["seat"] == "first" else (seats[1], seats[0])
    return seats


@cache
def script(seed: int) -> tuple[str, ...]:
    """A random game of Pop Out that is still going after SCRIPT_PLIES."""
    chance, game = random.Random(seed), Game("pop-out")
    while len(game.moves) < SCRIPT_PLIES:
        game.play(chance.choice(game.legal_moves()))
        if game.outcome:
            for _ in range(chance.randint(1, 4)):
                game.undo()
    return tuple(map(str, game.moves))
