"""Verdicts in the form that the database keeps."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Player
from fourfold.server import limits

FORMAT = 1


class Findings(NamedTuple):
    values: tuple[Verdict, ...]  # of a review's positions, or of an analysis's moves
    seconds: float  # of compiled search that went into them


def written(values: Iterable[Verdict], seconds: float) -> str:
    rows = [
        [
            v.proven,
            v.winner,
            v.plies,
            v.exact,
            v.estimate,
            v.depth,
            " ".join(v.line),
            *(v.chances or ()),
        ]
        for v in values
    ]
    return json.dumps({"format": FORMAT, "values": rows, "seconds": seconds}, separators=(",", ":"))


def read_findings(game: Game, text: str) -> Findings | None:
    """Returns None for another format, so that the search is made again."""
    stored = json.loads(text)
    if stored["format"] != FORMAT:
        return None
    values = []
    for proven, winner, plies, exact, estimate, depth, moves, *odds in stored["values"]:
        line = tuple(game.variant.move_named[move] for move in moves.split())
        move, player = line[0] if line else None, Player(winner) if winner else None
        chances = (odds[0], odds[1]) if odds else None  # only where a net made the estimate
        values.append(
            Verdict(proven, player, plies, move, 0, exact, estimate, line, depth, chances)
        )
    return Findings(tuple(values), stored.get("seconds", limits.REVIEW_SECONDS))
