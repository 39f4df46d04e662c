"""What every HTTP request passes through: checks of its size and origin, and the usual headers."""

import asyncio

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fourfold.language import grouped, t
from fourfold.server import limits
from fourfold.server.refusals import RefusedError
from fourfold.server.settings import Settings
from fourfold.server.web.context import PROFILE_COOKIE, PROFILE_HEADER, part_of
from fourfold.server.web.errors import as_response
from fourfold.server.web.metrics import Metrics
from fourfold.server.web.origins import is_welcome

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # a room's link lets anyone watch
]
_UNCACHED = (b"cache-control", b"no-store")
_UPLOADS = {"/api/records/read", "/api/open"}
_SIGNING_IN = {"/api/profiles", "/api/sign-in", "/api/sign-out", "/api/reset"}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                names = {name for name, _ in own}
                usual = [*_HEADERS, _UNCACHED] if scope["path"].startswith("/api/") else _HEADERS
                message["headers"] = own + [header for header in usual if header[0] not in names]
            await send(message)

        limit = limits.UPLOAD_BYTES if scope["path"] in _UPLOADS else limits.MESSAGE_BYTES
        try:
            _check_head(scope)
            _check_origin(HTTPConnection(scope))
            scope["body"] = await _whole_body(receive, limit)
        except RefusedError as refusal:
            part_of(HTTPConnection(scope), Metrics).refusals.labels(refusal.error).inc()
            return await as_response(refusal)(scope, receive, send_guarded)

        unread: list[Message] = [{"type": "http.request", "body": scope["body"]}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_guarded)


def _check_head(scope: Scope) -> None:
    headers = scope["headers"]
    size = len(scope["path"]) + len(scope["query_string"]) + sum(len(n + v) for n, v in headers)
    if size > limits.MESSAGE_BYTES:
        most = f"the most is {limits.MESSAGE_BYTES // 1024} KB"
        raise RefusedError("too-large", f"The request's address and headers are too long: {most}.")
    # uvicorn ignores the upgrade, and drops the body with it.
    if scope["method"] == "POST" and (b"upgrade", b"h2c") in headers:
        reason = (
            "This server cannot upgrade to HTTP/2 (Upgrade: h2c). Make your client use HTTP/1.1."
        )
        raise RefusedError("unsupported", reason)


def _check_origin(request: HTTPConnection) -> None:
    """Another site's page must not act for a visitor's profile, nor sign them in to its own."""
    if request.scope["method"] in ("GET", "HEAD") or "origin" not in request.headers:
        return
    has_token = PROFILE_COOKIE in request.cookies or PROFILE_HEADER in request.headers
    personal = has_token or request.scope["path"] in _SIGNING_IN
    if personal and not is_welcome(request.headers, part_of(request, Settings).origins):
        reason = "That request came from another site's page. The host can allow it with --origin."
        raise RefusedError("wrong-origin", reason)


async def _whole_body(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.REQUEST_WAIT):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limit:
                    reason = t(
                        "That is too large: the most is {most} KB.", most=grouped(limit // 1024)
                    )
                    raise RefusedError("too-large", reason)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        pass
    raise RefusedError("too-slow", t("The request did not arrive in time."))
