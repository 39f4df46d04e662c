"""The routes that choose notices, and those that a mail's links lead to."""

from fastapi import APIRouter, Request, Response

from fourfold.server.identity.caller import caller_of, known_caller, named_caller, token_of
from fourfold.server.notices import messages as view
from fourfold.server.notices.choices import Choices
from fourfold.server.profiles.messages import SignedIn
from fourfold.server.profiles.routes import signed_in
from fourfold.server.web.context import address_of, part_of
from fourfold.server.web.language import readers_language
from fourfold.server.web.messages import Health

router = APIRouter(tags=["notices"])


@router.get("/api/notices")
async def get_notices(request: Request) -> view.NoticeChoices:
    """What this site can send, and your address."""
    return await part_of(request, Choices).of(await caller_of(request, banned_too=True))


@router.post("/api/push")
async def choose_push(request: Request, body: view.ChoosePush) -> list[view.NoticeKind]:
    """Chooses what this device is told, until it signs out. A new one gets every kind."""
    profile = await known_caller(request)
    return await part_of(request, Choices).choose_push(profile, token_of(request), body)


@router.post("/api/mail/address")
async def set_address(request: Request, body: view.SetAddress) -> view.NoticeChoices:
    """Sends a link to the address. Nothing else goes there until that is followed."""
    choices, profile = part_of(request, Choices), await named_caller(request)
    await choices.set_address(profile, body.address, body.password, address_of(request))
    return await choices.of(profile)


@router.post("/api/mail/confirm")
async def confirm_address(request: Request, body: view.MailToken) -> Health:
    await part_of(request, Choices).confirm(body.token)
    return Health()


@router.post("/api/mail")
async def choose_mail(request: Request, body: view.ChooseMail) -> view.NoticeChoices:
    choices, profile = part_of(request, Choices), await named_caller(request)
    await choices.choose_mail(profile, body.kinds)
    return await choices.of(profile)


@router.post("/api/notices/language")
async def choose_notices_language(request: Request) -> Health:
    """Your mail, and this device's push, come in the language of this request from now on."""
    if profile := await caller_of(request, banned_too=True):
        choices = part_of(request, Choices)
        await choices.choose_language(profile, token_of(request), readers_language())
    return Health()


@router.post("/api/forgotten")
async def ask_for_reset(request: Request, body: view.ForgottenPassword) -> Health:
    """Mails a link that resets the password, if the profile has a confirmed address."""
    await part_of(request, Choices).ask_for_reset(body.name, address_of(request))
    return Health()


@router.post("/api/reset")
async def reset_password(
    request: Request, response: Response, body: view.ResetPassword
) -> SignedIn:
    """Ends every sign-in, and answers a new token."""
    token = await part_of(request, Choices).reset(body.token, body.password)
    return signed_in(request, response, token)
