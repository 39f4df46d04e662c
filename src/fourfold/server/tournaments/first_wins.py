"""Where the first player is proven to win, so that a fair pairing takes two games."""

from functools import cache
from importlib.resources import files

from fourfold.notation import read_rules


def first_player_wins(rules: str) -> bool:
    """`rules` is a full name."""
    variant = read_rules(rules)
    known = variant.known if rules == variant.name else None
    return rules in solved_for_first() or bool(known and known.first_wins)


@cache
def solved_for_first() -> list[str]:
    """The first-player wins of docs/solved.md."""
    return files(__package__).joinpath("first_wins.txt").read_text(encoding="utf-8").split()
