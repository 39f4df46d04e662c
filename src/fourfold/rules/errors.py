"""Refusals. Each is a ValueError, names its cause, and has changed nothing."""

from fourfold.language import t

_LONGEST_QUOTE = 40


def quoted(text: object) -> str:
    """Someone's input, made short and safe to print in a message."""
    whole = str(text)
    shown = whole if len(whole) <= _LONGEST_QUOTE else whole[:_LONGEST_QUOTE] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


class FourfoldError(ValueError):
    """Input that Fourfold refuses."""


class RulesError(FourfoldError):
    """An unknown game, or an option that it doesn't allow."""


class MoveError(FourfoldError):
    """A refused move. `place` counts from 1 in a list of moves, and is None for a lone move."""

    def __init__(self, move: str, cause: str, place: int | None = None) -> None:
        super().__init__(move, cause, place)
        self.move = move
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        if self.place is None:
            return t("cannot play {move}: {cause}", move=quoted(self.move), cause=self.cause)
        # Translators: keep ": {cause}" right after {move}. The board shows the cause alone.
        return t(
            "move {place}, {move}: {cause}",
            place=self.place,
            move=quoted(self.move),
            cause=self.cause,
        )


class UnreadableMoveError(MoveError):
    """Text that names no move of this game."""


class IllegalMoveError(MoveError):
    """A move of this game that the position doesn't allow."""
