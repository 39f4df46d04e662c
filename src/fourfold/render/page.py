"""A document whose pages share their margins, heading and type."""

from html import escape
from io import BytesIO

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from fourfold.language import languages, one_of, read_language, translate
from fourfold.render.canvas import Box
from fourfold.render.fonts import BOLD, REGULAR, load_fonts
from fourfold.rules.errors import FourfoldError, quoted

PAPERS: dict[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}
GAP: float = 5 * mm
_MARGIN = 14 * mm
_BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=10, leading=13, spaceAfter=3)
_ITEM = ParagraphStyle("item", _BODY, leftIndent=10, bulletFontName=REGULAR)


class Document:
    def __init__(self, paper: str, title: str, language: str) -> None:
        """Marked text is translated as it is written."""
        code = read_language(language)
        if code is None:
            raise FourfoldError(f"the language is {one_of(languages())}, not {quoted(language)}")
        self.language = code
        size = PAPERS.get(paper.strip().lower())
        if size is None:
            raise FourfoldError(f"the paper is {' or '.join(PAPERS)}, not {quoted(paper)}")
        load_fonts()
        self._bytes, self._started = BytesIO(), False
        self.frame = Box(_MARGIN, _MARGIN, size[0] - 2 * _MARGIN, size[1] - 2 * _MARGIN)
        self.canvas = Canvas(self._bytes, size, invariant=True, initialFontName=REGULAR, lang=code)
        self.canvas.setTitle(translate(title, code))
        self.canvas.setAuthor("Fourfold")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def new_page(self, heading: str, note: str) -> Box:
        """Begin a page, and return the space under its heading."""
        if self._started:
            self.canvas.showPage()
        self._started = True
        frame = self.frame
        self.line(heading, frame.x, frame.top - 20, frame.width, size=22, bold=True)
        self.canvas.setFont(REGULAR, 8)
        self.canvas.drawRightString(frame.x + frame.width, frame.y - 14, "Fourfold")
        below = frame._replace(height=frame.height - 30)
        return below._replace(height=below.height - self.text([note], below) - GAP)

    def line(
        self, text: str, x: float, y: float, room: float, size: float = 10, bold: bool = False
    ) -> None:
        """One line of text, made smaller if it would be wider than `room`."""
        text, font = translate(text, self.language), BOLD if bold else REGULAR
        natural = self.canvas.stringWidth(text, font, size)
        self.canvas.setFont(font, size * min(1, room / natural) if natural else size)
        self.canvas.drawString(x, y, text)

    def text(self, paragraphs: list[str], box: Box, *, listed: bool = False) -> float:
        """Write from the top of `box` down, and return the height used."""
        used = 0.0
        for paragraph, height in self._wrapped(paragraphs, box.width, listed):
            paragraph.drawOn(self.canvas, box.x, box.top - used - height)
            used += height + _BODY.spaceAfter
        return used

    def finished(self) -> bytes:
        self.canvas.save()
        return self._bytes.getvalue()

    def list_height(self, items: list[str], width: float) -> float:
        heights = (height for _, height in self._wrapped(items, width, True))
        return float(sum(height + _BODY.spaceAfter for height in heights))

    def _wrapped(
        self, texts: list[str], width: float, listed: bool
    ) -> list[tuple[Paragraph, float]]:
        style, bullet = (_ITEM, "\u2022") if listed else (_BODY, None)
        said = (escape(translate(text, self.language)) for text in texts)
        paragraphs = (Paragraph(text, style, bulletText=bullet) for text in said)
        return [(paragraph, paragraph.wrap(width, 0)[1]) for paragraph in paragraphs]
