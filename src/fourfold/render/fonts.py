"""The typeface. PDF's built-in fonts lack even Polish letters; Roboto has Greek and Cyrillic."""

import unicodedata
from functools import cache
from importlib.resources import files

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from fourfold.rules.errors import FourfoldError, quoted

REGULAR, BOLD = "Roboto-Regular", "Roboto-Bold"


@cache
def load_fonts() -> frozenset[str]:
    """Register both weights with ReportLab, and return the characters that both can show."""
    shown = []
    for name in (REGULAR, BOLD):
        with (files("font_roboto") / "files" / f"{name}.ttf").open("rb") as file:
            font = TTFont(name, file)
        pdfmetrics.registerFont(font)
        shown.append({chr(point) for point, glyph in font.face.charToGlyph.items() if glyph})
    return frozenset(filter(str.isprintable, shown[0] & shown[1]))


def showable(text: str, what: str, longest: int) -> str:
    """Someone's text on one line, or a refusal that names the letters that can't be printed."""
    text = " ".join(text.split())
    if len(text) <= 4 * longest:  # accents may have been typed apart from their letters
        text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        raise FourfoldError(f"{what} takes at most {longest} characters")
    if missing := "".join(dict.fromkeys(c for c in text if c not in load_fonts())):
        raise FourfoldError(
            f"{what} has letters that the sheet's font lacks: {quoted(missing)}. "
            "It has Latin, Greek and Cyrillic"
        )
    return text
