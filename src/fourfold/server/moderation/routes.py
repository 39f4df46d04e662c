"""The routes that block and report."""

from fastapi import APIRouter, Request

from fourfold.server.identity.caller import known_caller
from fourfold.server.moderation.messages import Blocked, Report, Someone, Unblock
from fourfold.server.moderation.reports import Reports
from fourfold.server.web.context import part_of
from fourfold.server.web.messages import Health

router = APIRouter(tags=["moderation"])


@router.get("/api/blocks")
async def list_blocks(request: Request) -> list[Blocked]:
    return await part_of(request, Reports).blocked_by(await known_caller(request))


@router.post("/api/blocks")
async def block(request: Request, body: Someone) -> list[Blocked]:
    """From now on, neither of you can challenge, join, be paired with or write to the other."""
    reports, caller = part_of(request, Reports), await known_caller(request)
    await reports.block(caller, await reports.find(request, body))
    return await reports.blocked_by(caller)


@router.post("/api/blocks/remove")
async def unblock(request: Request, body: Unblock) -> list[Blocked]:
    reports, caller = part_of(request, Reports), await known_caller(request)
    await reports.unblock(caller, body.id)
    return await reports.blocked_by(caller)


@router.post("/api/reports")
async def report(request: Request, body: Report) -> Health:
    """Tells the site's host. Their chat in that room goes with it."""
    reports, caller = part_of(request, Reports), await known_caller(request)
    await reports.report(caller, await reports.find(request, body), body.text)
    return Health()
