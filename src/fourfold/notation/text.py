"""One spelling for text that looks the same to a person."""

import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u00ad\u200b\u200e\u200f\u2060"))
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_IDEOGRAPHIC_STOPS = {0x3001: ",", 0x3002: "."}
_SPELLINGS = _INVISIBLE | _DASHES | _IDEOGRAPHIC_STOPS


def plain(text: str) -> str:
    """In lower case, with full-width letters, odd spaces and dashes as their ASCII selves."""
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS).lower().strip()
