"""The routes of finished games. A game is found by its link, its room's link or its seat."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse

from fourfold.server.archive.archive import Archive
from fourfold.server.archive.messages import ArchivedGame, ArchivedGames, ListFinished, PageOfGames
from fourfold.server.archive.records import record_of
from fourfold.server.identity.caller import caller_of
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.messages.commands import YourSeats
from fourfold.server.web.context import part_of

router = APIRouter(tags=["archive"])


@router.get("/api/rooms/{room}/games")
async def list_room_games(request: Request, room: str) -> ArchivedGames:
    """The room's finished games, oldest first."""
    return ArchivedGames(games=await part_of(request, Archive).games_in(room))


@router.post("/api/games/finished")
async def list_finished_games(request: Request, body: ListFinished) -> PageOfGames:
    """The finished games of these seats, newest first."""
    return await part_of(request, Archive).page(
        body.seats, await _profile(request, body), body.after
    )


@router.post("/api/games/records", response_class=PlainTextResponse)
async def download_games(request: Request, body: YourSeats) -> PlainTextResponse:
    """The finished games of these seats as one file of records, oldest first."""
    texts = []
    async for games in part_of(request, Archive).pages(body.seats, await _profile(request, body)):
        texts += await asyncio.to_thread(record_texts, games)
    return download("\n".join(reversed(texts)), "fourfold-games.txt")


@router.get("/api/games/{game}")
async def get_game(request: Request, game: str) -> ArchivedGame:
    return await part_of(request, Archive).game(game)


@router.get("/api/games/{game}/record", response_class=PlainTextResponse)
async def download_game(request: Request, game: str) -> PlainTextResponse:
    record = record_of(await part_of(request, Archive).game(game))
    return download(str(record), f"{record.game.variant.name}-{record.tags['Date']}.txt")


async def _profile(request: Request, body: YourSeats) -> int | None:
    caller = await caller_of(request, banned_too=True) if body.profile else None
    return caller.id if caller else None


def record_texts(games: list[ArchivedGame]) -> list[str]:
    """A game whose plug-in has been taken away cannot be written, and is left out."""
    texts = []
    for game in games:
        with suppress(RefusedError):
            texts.append(str(record_of(game)))
    return texts


def download(text: str, name: str) -> PlainTextResponse:
    return PlainTextResponse(
        text, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
