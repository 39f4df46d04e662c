"""Where the first player is proven to win, so that a fair pairing takes two games."""

from functools import cache
from importlib.resources import files

from fourfold.proofs import shipped_proof, shipped_proofs
from fourfold.rules import Player


def first_player_wins(rules: str) -> bool:
    """`rules` is a full name. The first call for a game with a shipped proof reads that proof."""
    return rules in solved_for_first() or _has_proof(rules)


@cache
def solved_for_first() -> list[str]:
    """The first-player wins of docs/solved.md."""
    return files(__package__).joinpath("first_wins.txt").read_text(encoding="utf-8").split()


def _has_proof(rules: str) -> bool:
    return rules in shipped_proofs() and shipped_proof(rules).winner is Player.FIRST
