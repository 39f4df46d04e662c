"""Turns every failure into a refusal, with its HTTP status."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException

from fourfold.language import Text, sentence, t
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.server.refusals import RefusedError, bad_input
from fourfold.server.web.context import part_of
from fourfold.server.web.language import for_reader
from fourfold.server.web.messages import RefusalWith
from fourfold.server.web.metrics import Metrics

T = TypeVar("T")

_LONGEST_REASON = 300
_HTTP_ERRORS = {400: "invalid", 404: "not-found", 405: "method-not-allowed"}
# Besides these, "unknown-..." is 404. Any other error is 409: things as they stand don't allow it.
_ERRORS_BY_STATUS = {
    400: ("unsupported",),
    401: ("no-secret", "signed-out", "wrong-password"),
    403: (
        "wrong-origin",
        "banned",
        "silenced",
        "blocked",
        "needs-name",
        "turned-off",
        "wrong-secret",
    ),
    408: ("too-slow",),
    413: ("too-large",),
    422: ("invalid", "rules", "unreadable-move", "illegal-move"),
    429: ("too-fast", "too-many-sockets"),
    500: ("fault",),
    503: ("unavailable", "busy"),
}
_STATUSES = {error: status for status, errors in _ERRORS_BY_STATUS.items() for error in errors}


def status_of(refusal: RefusedError) -> int:
    return 404 if refusal.error.startswith("unknown-") else _STATUSES.get(refusal.error, 409)


def handle_errors(app: FastAPI) -> None:
    for kind in (RefusedError, FourfoldError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _handle)


def parse(shape: TypeAdapter[T], text: str | bytes) -> T:
    """Reads a JSON message, or refuses it with the cause."""
    try:
        return shape.validate_json(text)
    except ValidationError as error:
        raise _invalid(error.errors()) from None


def _invalid(problems: Sequence[Mapping[str, Any]]) -> RefusedError:
    """Words the most telling of Pydantic's errors."""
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
    elif problem["type"] == "string_too_long" and fields:
        reason = (
            f"The {fields[-1]} is too long: the most is {problem['ctx']['max_length']} characters"
        )
    elif fields == ["body"] and isinstance(problem.get("input"), bytes | None):
        reason = "Send a JSON object, with Content-Type: application/json"
    else:
        named = [field for field in fields if field not in ("body", "str")]
        reason = f"{named[-1]}: {message[:1].lower()}{message[1:]}" if named else message
    printable = "".join(c if c.isprintable() else "?" for c in reason[:_LONGEST_REASON])
    context = problem.get("ctx", {})
    if problem["type"] == "string_too_long":
        most = context["max_length"]
        printable = t("That is too long: the most is {most} characters", most=most).worded(
            printable
        )
    elif isinstance(cause := str(context.get("error")), Text):
        printable = cause.worded(printable)
    return RefusedError("invalid", sentence(printable))


def as_response(refusal: RefusedError, status: int | None = None) -> Response:
    status = status or status_of(refusal)
    body = RefusalWith(error=refusal.error, reason=refusal.reason, snapshot=refusal.snapshot)
    response = Response(body.model_dump_json(), status, media_type="application/json")
    if refusal.retry_after is not None:
        response.headers["Retry-After"] = str(math.ceil(refusal.retry_after))
    if refusal.error in ("too-slow", "unsupported"):
        response.headers["Connection"] = "close"
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _handle(request: Request, error: Exception) -> Response:
    status: int | None = None
    match error:
        case RefusedError():
            refusal = error
        case FourfoldError():
            refusal = bad_input(error)
        case RequestValidationError():
            refusal = _invalid(error.errors())
        case HTTPException():
            status = error.status_code
            name = _HTTP_ERRORS.get(status, "refused")
            refusal = RefusedError(name, sentence(str(error.detail)))
        case _:
            refusal = RefusedError("fault", t("Something went wrong on the server."))
    part_of(request, Metrics).refusals.labels(refusal.error).inc()
    response = as_response(refusal, status)
    if "text/html" in request.headers.get("accept", "") and "/api/" not in request.scope["path"]:
        response = PlainTextResponse(
            for_reader(refusal.reason), response.status_code
        )  # for a person
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
