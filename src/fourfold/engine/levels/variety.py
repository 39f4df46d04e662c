"""Variety in the opening. A deep search averages noise away, and would repeat its games."""

from collections.abc import Callable
from random import Random

from fourfold.engine.budget import Budget
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.search.scores import as_estimate, as_score
from fourfold.engine.search.searcher import Root, Searcher
from fourfold.engine.search.workspace import SELECTIVE
from fourfold.game import Game
from fourfold.rules import Move

OPENING_PLIES = 12
_MARGIN = 0.06  # of the estimate, so it allows more where the game is all but decided
_MAIN_SHARE = 0.7


def varied_move(
    game: Game, searcher: Searcher, root_of: Callable[[Game], Root], budget: Budget, chance: Random
) -> Move:
    """Any of the moves that come within a small margin of the best, each as likely."""
    search = Deepening(searcher, root_of(game))
    verdict = search.run(budget.part(_MAIN_SHARE))
    best, enough = verdict.line[0], as_score(as_estimate(search.score) - _MARGIN)
    if verdict.proven or verdict.depth < 3:
        return best
    for move in sorted(game.legal_moves(), key=lambda _: chance.random()):
        if move == best or budget.spent:
            break
        child = game.copy()
        child.play(move)
        if child.outcome:
            continue
        sign = 1 if child.turn == game.turn else -1
        window = (enough - 1, enough) if sign > 0 else (-enough, 1 - enough)
        answer = searcher.ask(root_of(child), SELECTIVE, verdict.depth - 1, budget, window)
        if answer.finished and sign * answer.score >= enough:
            return move
    return best
