"""One spelling for text that looks the same to a person."""

import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_DASHES = dict.fromkeys(range(0x2010, 0x2016), "-")


def plain(text: str) -> str:
    """In lower case, with full-width letters, odd spaces and dashes as their ASCII selves."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE | _DASHES).lower().strip()
