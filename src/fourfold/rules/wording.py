"""Whole sentences for moves and endings.

The library tells both as words that follow a name: "dropped in column 4", "with four in a row".
No translation could rely on that, so such words carry a whole sentence, which the site shows.
"""

from fourfold.language import Text, joined, t
from fourfold.rules.outcome import Player


def predicate(sentence: Text) -> Text:
    """Of "{player} popped column 4.", the words that follow the name."""
    return sentence.worded(sentence.removeprefix("{player} ").removesuffix("."))


def spoken(player: Player, told: str) -> str:
    """The whole sentence for what `Variant.narrate` says."""
    if isinstance(told, Text):
        return told.given(player=player.colour)
    return f"{player.colour} {told}."


def because(explanation: str, cause: Text) -> Text:
    """Words that follow "Red wins" or "Draw", and the same as a sentence of its own.

    That may name `{winner}` and `{loser}`.
    """
    return cause.worded(explanation)


def cause_of(winner: Player | None, explanation: str) -> str:
    """Why a game ended, as a sentence of its own."""
    if not isinstance(explanation, Text):
        return explanation and _in_one_sentence(winner, explanation)
    names = {"winner": winner.colour, "loser": winner.opponent.colour} if winner else {}
    return explanation.given(**names)


def result_sentence(winner: Player | None, explanation: str) -> str:
    """Who won and why. English says both at once: "Red wins with four in a row."."""
    result = t("{player} wins.", player=winner.colour) if winner else t("It is a draw.")
    cause = cause_of(winner, explanation)
    if cause and not isinstance(cause, Text):
        return cause
    return joined([result, cause]).worded(_in_one_sentence(winner, explanation))


def _in_one_sentence(winner: Player | None, explanation: str) -> str:
    return f"{f'{winner.colour} wins' if winner else 'Draw'} {explanation}".strip() + "."
