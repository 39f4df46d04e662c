"""The routes for analysis, reviews, hints and threats."""

from typing import Annotated, Any

from fastapi import APIRouter, Request

from fourfold.game import Game
from fourfold.review.threats import threats_in
from fourfold.server.analysis import messages as view
from fourfold.server.analysis.analyst import Analyst
from fourfold.server.analysis.events import EventData, EventStream
from fourfold.server.analysis.record_messages import GameRecord
from fourfold.server.analysis.records import record_of
from fourfold.server.rooms.messages.commands import GameChoice
from fourfold.server.rooms.routes import REFUSALS
from fourfold.server.web.context import address_of, part_of

router = APIRouter(tags=["analysis"])

# Given a model, FastAPI would say that refusals come as events too.
_AS_JSON = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
_REFUSALS = {
    status: {"description": refusal["description"], "content": _AS_JSON}
    for status, refusal in REFUSALS.items()
}


def _stream_of(events: Any) -> dict[str, Any]:
    event = Annotated[events | view.Waiting | view.Failed, EventData]
    answer = {"model": event, "description": "Server-sent events; the schema is that of each"}
    return {"response_class": EventStream, "responses": {200: answer} | _REFUSALS}


@router.post("/api/analysis", **_stream_of(view.Analysis))
async def analyse_position(request: Request, body: GameChoice) -> EventStream:
    """Every legal move's value, as it is found. Closing the connection stops the search."""
    game = body.game()
    return EventStream(part_of(request, Analyst).ask("analyse", game, address_of(request)))


@router.post("/api/hint", **_stream_of(view.Hint))
async def give_hint(request: Request, body: GameChoice) -> EventStream:
    """Where to look, and the move."""
    game = body.game()
    return EventStream(part_of(request, Analyst).ask("hint", game, address_of(request)))


@router.post("/api/review", **_stream_of(view.Reviewing | view.Review))
async def review_game(request: Request, body: GameRecord) -> EventStream:
    """Progress, and then the review. A game that was reviewed before is answered at once."""
    return EventStream(part_of(request, Analyst).review(record_of(body), address_of(request)))


@router.get("/api/threats")
async def list_threats(
    rules: str = "pop-out", start: str = "", moves: str = ""
) -> list[view.Threat]:
    """The empty cells where one more disc would make a line."""
    game = Game(rules, moves, start=start or None)
    return [view.Threat(**threat._asdict()) for threat in threats_in(game)]
