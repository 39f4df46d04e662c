"""Keeps the language that a visitor has picked from the menu."""

from fastapi import APIRouter, Request, Response

from fourfold.language import languages, one_of, read_language
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.server import limits
from fourfold.server.site.messages import LanguageChoice
from fourfold.server.web.language import LANGUAGE_COOKIE

router = APIRouter(include_in_schema=False)


@router.post("/language")
def choose_language(request: Request, response: Response, asked: LanguageChoice) -> str:
    """At the site's root: a cookie that names no path gets this folder, wherever a proxy put it.

    A script could set it too, but Safari forgets such a cookie after a week.
    """
    language = read_language(asked.language)
    if language is None:
        raise FourfoldError(f"the language is {one_of(languages())}, not {quoted(asked.language)}")
    response.set_cookie(
        LANGUAGE_COOKIE,
        language,
        max_age=limits.KEEP_GUEST,
        path=None,
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )
    return language
