"""Tells a title from a line of moves, before the game is known."""

import re
from functools import cache

from fourfold.notation import read_rules
from fourfold.notation.text import plain
from fourfold.rules import Control
from fourfold.rules.errors import RulesError
from fourfold.variants import variant_classes

_WORDS = re.compile(r"[^\s,;!?]+")
_LABEL = re.compile(r"^(?:rules|game|variant)\s*[:=]", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{3}")


def is_prose(line: str) -> bool:
    """True of "Round 2" and of "=====", but not of moves with a slip in them, like "4 4 x 3"."""
    if "{" in line:
        return False
    words = _WORDS.findall(plain(line))
    others = [word for word in words if not _move_like().fullmatch(word)]
    if any(map(_LETTERS.search, others)):
        return 3 * len(others) >= len(words)
    if not line.isascii() and others == words and any(c.isalpha() for c in line):
        return True  # a short word in another script
    return bool(words) and all(_decoration().fullmatch(word) for word in words)


def rules_in(title: str) -> str | None:
    """The rules that a title such as "Anti" or "Rules: anti,size=6x6" names, if it names a game."""
    rules = _LABEL.sub("", title).rstrip(":")
    try:
        read_rules(rules.partition(",")[0])
    except RulesError:
        return None
    return rules


def move_words(*, needing_target: bool = False) -> str:
    """A pattern for the words that moves begin with, in any game."""
    kinds = {kind for game in variant_classes() for kind in game.kinds}
    kept = (kind for kind in kinds if not (needing_target and kind.control is Control.BUTTON))
    words = sorted({word for kind in kept for word in kind.words}, key=len, reverse=True)
    return "|".join(map(re.escape, words))


@cache
def _move_like() -> re.Pattern[str]:
    return re.compile(rf"(?:{move_words()}|[a-l]|[0-9]++\.*+)++|\*|[0-9/.\u2044]+-[0-9/.\u2044]+")


@cache
def _decoration() -> re.Pattern[str]:
    """A rule such as "-----", a date, or a time."""
    return re.compile(r"[\W_]{2,}|[0-9]+([-/.])[0-9]+\1[0-9]+|[0-9]+:[0-9]{2}")
