"""Reads the addresses that `fourfold serve` is given."""

import ipaddress
import re

from fourfold.rules.errors import FourfoldError, quoted
from fourfold.server.settings import MailSettings

_HOST = r"(?:[\w.-]+|\[[0-9a-f:]+\])"
_PORT = r":(?:[0-5]?[0-9]{1,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2})"
_MAIL_ADDRESS = r"[\w.=-]+@[a-z0-9.-]+"


def read_proxy(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text.strip(), strict=False))
    except ValueError:
        raise FourfoldError(
            f"--proxy {quoted(text)} is not an address or network, such as 127.0.0.1 or 10.0.0.0/8"
        ) from None


def read_origin(text: str, option: str = "--origin") -> str:
    found = re.match(r"https?://[^/\s]+", text.strip().lower())
    if not found:
        raise FourfoldError(f"{option} {quoted(text)} is not a site, such as https://example.org")
    return found[0]


def read_public_url(text: str) -> str:
    """With a final slash."""
    shape = rf"https?://{_HOST}(?:{_PORT})?(?:/[\w./~%-]*)?"
    return _matching(shape, text, "--public-url", "https://example.org/games/").rstrip("/") + "/"


def read_push_contact(text: str) -> str:
    address = text.strip().removeprefix("mailto:")
    return "mailto:" + _matching(_MAIL_ADDRESS, address, "--push", "you@example.org")


def read_mail(
    smtp: str | None, sender: str | None, replies: str | None, public_url: str | None
) -> MailSettings | None:
    if not (smtp or sender or replies):
        return None
    if not (smtp and sender and public_url):
        raise FourfoldError("mail needs all of --smtp, --mail-from and --public-url")
    server = rf"smtps?://(?:[^\s/?#\[\]]+@)?{_HOST}(?:{_PORT})?/?"
    listener = rf"[ls]mtp://{_HOST}{_PORT}/?"
    return MailSettings(
        _matching(server, smtp, "--smtp", "smtp://NAME:PASSWORD@mail.example.org:587"),
        _matching(_MAIL_ADDRESS, sender, "--mail-from", "games@example.org"),
        _matching(listener, replies, "--replies", "lmtp://127.0.0.1:2424") if replies else None,
    )


def _matching(shape: str, text: str, option: str, example: str) -> str:
    """The refusal doesn't repeat the text, which may hold a password."""
    if not re.fullmatch(shape, text.strip(), re.ASCII | re.IGNORECASE):
        raise FourfoldError(f"{option} must look like {example}")
    return text.strip()
