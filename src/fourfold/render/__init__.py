"""Games on paper, in black and white. Importing this loads ReportLab."""

from fourfold.render.canvas import draw_position
from fourfold.render.page import PAPERS
from fourfold.render.sheet import sheet_pdf

__all__ = ["PAPERS", "draw_position", "sheet_pdf"]
