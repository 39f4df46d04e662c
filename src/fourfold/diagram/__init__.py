"""A position as text or as a picture, for any game, from the data that its variant declares."""

from fourfold.diagram.picture import Picture
from fourfold.diagram.svg import as_svg
from fourfold.diagram.text import as_text

__all__ = ["Picture", "as_svg", "as_text"]
