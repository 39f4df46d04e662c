"""The page for an address that leads nowhere."""

from inspect import isawaitable

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from fourfold.language import sentence, t
from fourfold.notation import read_rules
from fourfold.rules import Variant
from fourfold.rules.errors import RulesError
from fourfold.server.site.templating import page


class MissingPageError(Exception):
    """Its text says why."""


def variant_named(rules: str) -> Variant:
    """The game that a page's address names."""
    try:
        return read_rules(rules)
    except RulesError as error:
        raise MissingPageError(error) from None


def handle_missing_pages(app: FastAPI) -> None:
    refuse = app.exception_handlers[HTTPException]

    async def unknown_address(request: Request, error: Exception) -> Response:
        """A person who mistypes an address gets a page, and a program the usual refusal."""
        if "endpoint" not in request.scope and "text/html" in request.headers.get("accept", ""):
            return _missing(request, MissingPageError(t("there is no page at this address")))
        refusal = refuse(request, error)
        assert isawaitable(refusal)
        response: Response = await refusal
        return response

    app.add_exception_handler(MissingPageError, _missing)
    app.add_exception_handler(404, unknown_address)


def _missing(request: Request, error: Exception) -> Response:
    return page(request, "missing.html", 404, reason=sentence(str(error)))
