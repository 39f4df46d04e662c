"""The routes for analysis, reviews, hints and threats."""

from typing import Any

from fastapi import APIRouter, Request

from fourfold.game import Game
from fourfold.review.threats import threats_in
from fourfold.server.messages import study as view
from fourfold.server.messages.site import GameRecord
from fourfold.server.site.paper import record_of
from fourfold.server.study.events import EventStream
from fourfold.server.web.context import address_of, service_of
from fourfold.server.web.routes import REFUSALS

router = APIRouter(responses=REFUSALS, tags=["study"])


def _stream_of(events: Any) -> dict[str, Any]:
    answer = {"model": events | view.Waiting | view.Failed, "description": "Each event's data"}
    return {"response_class": EventStream, "responses": {200: answer}}


@router.post("/api/analysis", **_stream_of(view.Analysis))
async def analyse_position(request: Request, body: view.StudyRequest) -> EventStream:
    """Every legal move's value, as it is found. Closing the connection stops the search."""
    game = Game(body.rules, body.moves)
    return EventStream(service_of(request).desk.ask("analyse", game, address_of(request)))


@router.post("/api/hint", **_stream_of(view.Hint))
async def give_hint(request: Request, body: view.StudyRequest) -> EventStream:
    game = Game(body.rules, body.moves)
    return EventStream(service_of(request).desk.ask("hint", game, address_of(request)))


@router.post("/api/review", **_stream_of(view.Reviewing | view.Review))
async def review_game(request: Request, body: GameRecord) -> EventStream:
    """Progress, and then the review. A game that was reviewed before is answered at once."""
    return EventStream(service_of(request).desk.review(record_of(body), address_of(request)))


@router.get("/api/threats")
async def list_threats(rules: str = "pop-out", moves: str = "") -> list[view.Threat]:
    """The empty cells where one more disc would make a line."""
    return [view.Threat(**threat._asdict()) for threat in threats_in(Game(rules, moves))]
