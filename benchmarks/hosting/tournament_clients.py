"""Clients of a tournament, which repeat each request until a server answers it."""

import asyncio
import random
import uuid
from dataclasses import dataclass, field
from typing import Any

import httpx

_PATIENCE = 120.0


@dataclass
class Hall:
    """One tournament, on any of these servers."""

    urls: list[str]
    http: httpx.AsyncClient = field(default_factory=lambda: httpx.AsyncClient(trust_env=False))
    path: str = ""
    organiser: str = ""
    secrets: list[str] = field(default_factory=list)  # by entrant
    repeats: int = 0

    async def ask(self, path: str, body: object = None, secret: str = "") -> Any:
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        async with asyncio.timeout(_PATIENCE):
            while True:
                url, method = random.choice(self.urls) + path, "POST" if body else "GET"
                try:
                    answer = await self.http.request(method, url, json=body, headers=headers)
                    if answer.status_code < 500:
                        assert answer.status_code == 200, answer.text
                        return answer.json()
                except httpx.TransportError:
                    pass
                self.repeats += 1
                await asyncio.sleep(random.uniform(0.2, 0.6))

    async def open(self, entrants: int, **choices: object) -> None:
        terms = {"id": new_id(), "games": 1, "wait": 3600} | choices
        made = await self.ask("/api/tournaments", terms)
        self.path, self.organiser = f"/api/tournaments/{made['tournament']}", made["secret"]
        for number in range(entrants):
            entry = {"id": new_id(), "code": made["code"], "name": f"Entrant {number}"}
            self.secrets.append((await self.ask("/api/tournaments/join", entry))["secret"])

    async def next_round(self) -> list[dict[str, Any]]:
        """Begins it, and returns its games that have a room."""
        command = {"id": new_id(), "type": "next-round"}
        seen = await self.ask(f"{self.path}/commands", command, self.organiser)
        return [match for match in seen["matches"] if match["room"]]

    async def act(self, match: dict[str, Any], side: str, **command: object) -> Any:
        path, secret = f"/api/rooms/{match['room']}/commands", self.secrets[match[side]]
        return await self.ask(path, {"id": new_id()} | command, secret)

    async def move(self, match: dict[str, Any], ply: int, move: str) -> Any:
        side = "second" if ply % 2 else "first"
        return await self.act(match, side, type="move", version=ply, move=move)


def new_id() -> str:
    return uuid.uuid4().hex
