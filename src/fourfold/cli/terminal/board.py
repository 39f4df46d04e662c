"""A position, drawn as well as the terminal allows."""

import os
import sys
from dataclasses import replace

from fourfold.diagram import Picture, as_text
from fourfold.game import Game


def print_board(game: Game, status: str | None = None) -> None:
    """Plain ASCII into a pipe or a file. NO_COLOR is obeyed."""
    terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    # The old Windows console shows escape codes as text; Windows Terminal sets WT_SESSION.
    knows_codes = os.name != "nt" or "WT_SESSION" in os.environ
    colour = terminal and knows_codes and not os.environ.get("NO_COLOR")
    unicode = colour and sys.stdout.encoding.lower() == "utf-8"
    picture = Picture.of(game)
    if status:
        picture = replace(picture, status=status)
    print(as_text(picture, colour=colour, unicode=unicode), flush=True)
