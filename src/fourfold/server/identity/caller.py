"""The profile that a request comes from. Its token is in a cookie, or a program's in a header."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.identity.identities import Identities
from fourfold.server.identity.profile import Profile
from fourfold.server.refusals import RefusedError
from fourfold.server.web.context import PROFILE_COOKIE, PROFILE_HEADER, part_of


async def caller_of(connection: HTTPConnection, *, banned_too: bool = False) -> Profile | None:
    """None for a newcomer. An old cookie counts as none, but a program is told of an old token."""
    token = token_of(connection)
    profile = await part_of(connection, Identities).find(token) if token else None
    if profile is None and PROFILE_HEADER in connection.headers:
        raise RefusedError("signed-out", t("That token is no longer valid. Sign in again."))
    if profile and profile.banned and not banned_too:
        raise banned()
    return profile


async def known_caller(connection: HTTPConnection, *, banned_too: bool = False) -> Profile:
    """A guest or a named profile."""
    profile = await caller_of(connection, banned_too=banned_too)
    if profile is None:
        raise RefusedError("signed-out", t("Sign in first."))
    return profile


async def named_caller(connection: HTTPConnection) -> Profile:
    profile = await known_caller(connection)
    if profile.name is None:
        raise RefusedError("needs-name", t("Take a name first."))
    return profile


async def caller_or_guest(connection: HTTPConnection, response: Response, token: str) -> Profile:
    """The caller. A newcomer becomes a guest with this token."""
    if profile := await caller_of(connection):
        return profile
    keep_token(connection, response, token)
    return await part_of(connection, Identities).new_guest(token)


def token_of(connection: HTTPConnection) -> str:
    return connection.headers.get(PROFILE_HEADER) or connection.cookies.get(PROFILE_COOKIE, "")


def keep_token(connection: HTTPConnection, response: Response, token: str) -> None:
    """Sets the cookie; an empty token deletes it. Call it only in a route directly under /api/.

    The cookie names no path, so a browser gives it that folder, wherever a proxy has put the site.
    """
    response.set_cookie(
        PROFILE_COOKIE,
        token,
        max_age=limits.KEEP_GUEST if token else 0,
        path=None,
        secure=connection.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )


def banned() -> RefusedError:
    return RefusedError("banned", t("This site's host has banned your profile."))
