"""The routes of quick pairing."""

from fastapi import APIRouter, Request, Response

from fourfold.server import keys
from fourfold.server.identity.caller import caller_or_guest
from fourfold.server.lobby.lobby import Lobby
from fourfold.server.pairing.messages import PairingPool, Seek, Seeking, Withdraw
from fourfold.server.pairing.pairing import Pairing
from fourfold.server.web.context import address_of, part_of

router = APIRouter(tags=["pairing"])


@router.post("/api/pairing")
async def seek_opponent(request: Request, response: Response, body: Seek) -> Seeking:
    lobby, pairing = part_of(request, Lobby), part_of(request, Pairing)
    lobby.require_strangers()
    if not await pairing.is_known(body.id):
        lobby.creations.spend(address_of(request))
    profile = await caller_or_guest(request, response, keys.derive(body.id, "seeker's profile"))
    return await pairing.seek(body, profile)


@router.post("/api/pairing/withdraw")
async def withdraw_seek(request: Request, body: Withdraw) -> Seeking:
    """Stops waiting. If you were paired just before, the answer has your seat."""
    return await part_of(request, Pairing).withdraw(body.id)


@router.get("/api/pairing")
async def list_pools(request: Request) -> list[PairingPool]:
    """How many wait for each game and clock."""
    return await part_of(request, Pairing).pools()
