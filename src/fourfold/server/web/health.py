"""The routes that a host watches."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from fourfold.server.web.context import part_of
from fourfold.server.web.messages import Health
from fourfold.server.web.metrics import Metrics

router = APIRouter()


class HealthChecks(list[Callable[[], Awaitable[None]]]):
    """Each raises UnavailableError, with the reason, if its part of the server is failing."""


@router.get("/healthz")
async def get_health(request: Request) -> Health:
    """200 while the database can be read and written, and the workers stay alive."""
    for check in part_of(request, HealthChecks):
        await check()
    return Health()


@router.get("/metrics", include_in_schema=False)
async def get_metrics(request: Request) -> Response:
    report = generate_latest(part_of(request, Metrics).registry)
    return Response(report, media_type=CONTENT_TYPE_LATEST)
