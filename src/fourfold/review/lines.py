"""Carries a proven line on toward the end of the game. Solvers often give only its first move."""

from dataclasses import replace
from typing import TYPE_CHECKING

from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.review.allowance import Allowance

if TYPE_CHECKING:
    from fourfold.engine.budget import Stop
    from fourfold.engine.engine import Engine

LONGEST_LINE = 16


def with_line(
    engine: "Engine", game: Game, verdict: Verdict, limit: Limit, stop: "Stop | None" = None
) -> Verdict:
    """Every added move is proven to keep the result, and a win's distance."""
    if not verdict.proven or not verdict.line:
        return verdict
    allowance, ahead, line = Allowance(limit), game.copy(), verdict.line
    ahead.extend(line)
    while not ahead.outcome and len(line) < LONGEST_LINE and (left := 1 - allowance.used) > 0:
        rest = engine.solve(ahead, allowance.part(left), stop=stop)
        allowance.nodes += rest.nodes
        if not rest.proven or rest.winner is not verdict.winner or not rest.line:
            break
        if verdict.plies and (rest.plies or 0) + len(line) > verdict.plies:
            break
        ahead.extend(rest.line)
        line += rest.line
    return replace(verdict, line=line, nodes=verdict.nodes + allowance.nodes)
