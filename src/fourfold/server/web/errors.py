"""Turns every failure into a `Refusal`."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from starlette.exceptions import HTTPException

from fourfold.rules.errors import FourfoldError, quoted
from fourfold.server.json_text import with_fields
from fourfold.server.messages.answers import Refusal
from fourfold.server.refusals import RefusedError, bad_input, sentence
from fourfold.server.web.context import service_of

_LONGEST_REASON = 300
_HTTP_ERRORS = {400: "invalid", 404: "not-found", 405: "method-not-allowed"}


def handle_errors(app: FastAPI) -> None:
    for kind in (RefusedError, FourfoldError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _handle)


def invalid(problems: Sequence[Mapping[str, Any]]) -> RefusedError:
    """From Pydantic's list of errors."""
    # Of a union's branches, the one that has its fields is the one that was meant.
    incomplete = {problem["loc"][:-1] for problem in problems if problem["type"] == "missing"}
    problem = min(problems, key=lambda p: (p["loc"][:-1] in incomplete, p["type"] == "missing"))
    fields = [part for part in problem["loc"] if isinstance(part, str) and part.isidentifier()]
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "json_invalid":
        reason = "The message is not valid JSON"
    elif problem["type"] == "extra_forbidden":
        reason = f"There is no field {quoted(problem['loc'][-1])}"
    elif problem["type"] == "string_unicode":
        reason = "The text holds half of a character (a lone surrogate)"
    elif fields == ["body"] and isinstance(problem.get("input"), bytes | None):
        reason = "Send a JSON object, with Content-Type: application/json"
    else:
        named = [field for field in fields if field not in ("body", "str")]
        reason = f"{named[-1]}: {message[:1].lower()}{message[1:]}" if named else message
    printable = "".join(c if c.isprintable() else "?" for c in reason[:_LONGEST_REASON])
    return RefusedError(422, "invalid", sentence(printable))


def as_json(refusal: RefusedError, body: Refusal | None = None) -> str:
    body = body or Refusal(error=refusal.error, reason=refusal.reason)
    text = body.model_dump_json(exclude={"snapshot"})
    return with_fields(text, snapshot=refusal.snapshot or "null")


def as_response(refusal: RefusedError) -> Response:
    response = Response(as_json(refusal), refusal.status, media_type="application/json")
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(math.ceil(refusal.retry_after))
    if refusal.status == 408:
        response.headers["Connection"] = "close"
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _handle(request: Request, error: Exception) -> Response:
    match error:
        case RefusedError():
            refusal = error
        case FourfoldError():
            refusal = bad_input(error)
        case RequestValidationError():
            refusal = invalid(error.errors())
        case HTTPException(status_code=status):
            name = _HTTP_ERRORS.get(status, "refused")
            refusal = RefusedError(status, name, sentence(str(error.detail)))
        case _:
            refusal = RefusedError(500, "fault", "Something went wrong on the server.")
    service_of(request).metrics.refusals.labels(refusal.error).inc()
    response = as_response(refusal)
    if "text/html" in request.headers.get("accept", "") and "/api/" not in request.scope["path"]:
        response = PlainTextResponse(refusal.reason, refusal.status)  # for a person, not a script
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
