"""The game in a link, ours or another site's. An address is only read, never fetched."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from fourfold.language import t
from fourfold.rules.errors import FourfoldError, quoted

_LINK = re.compile(r"\s*<?((?:https?://|www\.|[\w./:-]*/[\w.]*\?)[^\n>]*)>?\s*", re.IGNORECASE)
_NAMES = {"rules": "rules", "start": "start", "fen": "start", "moves": "moves", "pos": "moves"}


class Link(NamedTuple):
    rules: str | None = None
    start: str | None = None
    moves: str = ""


def is_link(text: str) -> bool:
    return "/" in text and _LINK.fullmatch(text) is not None


def read_link(text: str) -> Link:
    """What a link's query or fragment says. Raises FourfoldError if that is nothing."""
    address = text.strip().strip("<>")
    pairs = parse_qsl("&".join(re.split(r"[?#]", address)[1:]), keep_blank_values=True)
    found = {_NAMES[name.lower()]: value for name, value in pairs if name.lower() in _NAMES}
    if not found:
        raise FourfoldError(
            t(
                "the link {address} holds no moves or position; open it, and copy the game's "
                "record or its board",
                address=quoted(address),
            )
        )
    return Link(found.get("rules") or None, found.get("start") or None, found.get("moves", ""))
