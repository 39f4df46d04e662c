"""Which pages may open a socket or act for a profile. Browsers leave that check to the server."""

from collections.abc import Collection, Mapping


def is_welcome(headers: Mapping[str, str], origins: Collection[str]) -> bool:
    """Our own pages, those of the given origins, and programs, which send no Origin."""
    origin = headers.get("origin")
    if origin is None or headers.get("sec-fetch-site") == "same-origin":
        return True
    scheme = origin.partition("://")[0]
    own = f"{scheme}://{headers.get('host', '')}"
    return _plain(origin) in map(_plain, (own, *origins))


def _plain(origin: str) -> str:
    origin = origin.lower().rstrip("/")
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
