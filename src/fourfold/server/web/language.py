"""The language of whoever sent the request, or opened the socket, that is being served."""

import re
from contextvars import ContextVar
from functools import lru_cache
from typing import Annotated, Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema
from starlette.requests import cookie_parser
from starlette.types import ASGIApp, Receive, Scope, Send

from fourfold.language import ENGLISH, languages, read_language, translate

LANGUAGE_COOKIE = "fourfold_language"
VARY = {"Vary": "Accept-Language, Cookie"}

_LONGEST_HEADER = 300
_WISH = re.compile(r"\s*([\w-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*", re.IGNORECASE)

_language = ContextVar("language", default=ENGLISH)


def readers_language() -> str:
    return _language.get()


def for_reader(text: str) -> str:
    return translate(text, _language.get())


def _words_schema(*_: Any) -> core_schema.CoreSchema:
    string = core_schema.str_schema()
    return core_schema.json_or_python_schema(
        json_schema=string,
        python_schema=core_schema.is_instance_schema(str),  # `str` would copy it to a plain string
        serialization=core_schema.plain_serializer_function_ser_schema(
            for_reader, return_schema=string, when_used="json"
        ),
    )


# A field that a player reads. It is translated as it is sent, so one message serves every reader.
Words = Annotated[str, GetPydanticSchema(_words_schema)]


class ChooseLanguage:
    """Middleware: the menu's cookie decides, or else the browser's languages, or else English."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        chosen, accepted = "", b""
        for name, value in scope.get("headers", ()):
            if name == b"accept-language":
                accepted = value[:_LONGEST_HEADER]
            elif name == b"cookie" and LANGUAGE_COOKIE.encode() in value:
                chosen = cookie_parser(value.decode("latin-1")).get(LANGUAGE_COOKIE, "")
        _language.set(chosen if chosen in languages() else _best_of(accepted))
        await self._app(scope, receive, send)


@lru_cache(maxsize=256)
def _best_of(accepted: bytes) -> str:
    wishes = filter(None, map(_WISH.fullmatch, accepted.decode("latin-1").split(",")))
    ranked = sorted(((wish[1], float(wish[2] or 1)) for wish in wishes), key=lambda wish: -wish[1])
    return next(filter(None, (read_language(tag) for tag, weight in ranked if weight)), ENGLISH)
