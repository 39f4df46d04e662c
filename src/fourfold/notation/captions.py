"""The words round a pasted board: whose turn it is, and what else the game remembers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import prod

from fourfold.language import t
from fourfold.notation.positions import TURNS, Owner, PositionError, facts_of, state_of
from fourfold.rules import State, Variant
from fourfold.rules.outcome import PLAYERS

_SIDES = TURNS | {"1": 0, "2": 1, "\U0001f534": 0, "\U0001f7e1": 1}
_SIDE = rf"(?<!\w)({'|'.join(_SIDES)})(?!\w)"
_TURN = re.compile(
    rf"{_SIDE}(?: player)?(?:['\u2019]s| is)? ?(?:to (?:move|play|go)|turn|moves?\b|next)"
    rf"|(?:turn|to move|to play|next|mark)[\"']? ?[:=]? ?(?:player )?{_SIDE}"
    rf"|^[^\w\n]*+({'|'.join(TURNS)})[^\w\n]*+$",
    re.MULTILINE,
)
_WORD = re.compile(r"([a-z][a-z-]*)=([a-z0-9,]+)")
_MOST_TRIED = 2048


def turn_in(caption: str) -> int | None:
    """The player that words such as "Red to move" or "turn: y" name."""
    named = {_SIDES["".join(sides)] for sides in _TURN.findall(caption)}
    if len(named) > 1:
        raise PositionError(t("the words with this board give the turn to both players"))
    return named.pop() if named else None


def turn_after_win(variant: Variant, owners: Sequence[Owner], caption: str) -> int | None:
    """The turn with which these discs end as "Red wins" or "Yellow wins" says."""
    won = re.search(r"^(red|yellow) wins (?:with|as|by keeping)", caption, re.MULTILINE)
    if not won:
        return None
    winner = TURNS[won[1]]
    for turn in (1 - winner, winner):
        with suppress(PositionError):
            remembered = remembered_in(variant, owners, turn, caption)
            if state_of(variant, owners, turn, remembered).result == winner:
                return turn
    return None


def remembered_in(
    variant: Variant, owners: Sequence[Owner], turn: int | None, caption: str
) -> dict[str, str]:
    """A caption's NAME=VALUE words; or what makes Fourfold print this caption under these discs."""
    words = {name: value for name, value in _WORD.findall(caption) if name not in ("turn", "mark")}
    facts = facts_of(variant)
    if words or not facts or prod(len(fact.values) for fact in facts) > _MOST_TRIED:
        return words
    if not any(re.search(rf" {player.colour.lower()}\b", caption) for player in PLAYERS):
        return {}
    for values in product(*(fact.values for fact in facts)):
        chosen = {fact.name: value for fact, value in zip(facts, values, strict=True)}
        with suppress(PositionError):
            if _is_printed_as(variant, state_of(variant, owners, turn, chosen), caption):
                return chosen
    return {}


def _is_printed_as(variant: Variant, state: State, caption: str) -> bool:
    for player in PLAYERS:
        line = re.search(rf"^ *+\S {player.colour.lower()}\b(.*)", caption, re.MULTILINE)
        shown = line[1].split() if line else []
        counts = (f"{c.value}/{c.goal}" for c in variant.counters(state) if c.player is player)
        tray = (disc for disc in variant.tray(state) if disc.player is player)
        if any(count not in shown for count in counts) or any(
            disc.used == (disc.kind.name in shown) for disc in tray
        ):
            return False
    return " to move. " not in caption or f" {variant.prompt(state).lower()}." in caption
