"""An exhaustive search on the plain rules, and positions to hold the solver to it."""

import functools
import random

from fourfold import Game
from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.solvers.standard.solver import StandardSolver
from fourfold.rules import DRAW, ONGOING
from fourfold.rules.bits import indexes


def exhaustive(variant):
    """A function from an ongoing state to the mover's score."""
    rules, cells = variant.rules, len(variant.geometry.cells)

    def after_move(state, move):
        after = rules.play(state, move)
        if after.result == ONGOING:
            return -score(after)
        return 0 if after.result == DRAW else (cells - after.occupied().bit_count()) // 2 + 1

    @functools.cache
    def score(state):
        legal = rules.moves(state)
        return max(after_move(state, move.bit) for move in variant.moves if move.bit & legal)

    score.after_move = after_move
    return score


def crowded_games(rules, empties, count):
    """Ongoing games with this many empty cells. Random drops make no line, and block threats."""
    chance, variant = random.Random(empties), Game(rules).variant
    grid = variant.rules.board
    while count:
        game = Game(variant)
        while (empty := grid.cells ^ game.state.occupied()).bit_count() > empties:
            state = game.state
            drops = grid.landings(state.occupied()) & ~grid.threats(state.own, empty)
            if not drops:
                break
            calm = drops & ~(grid.threats(state.other, empty) >> 1)
            calm = drops & grid.threats(state.other, empty) or calm
            game.play(chance.choice(list(indexes(calm or drops))) // grid.stride + 1)
        else:
            count -= 1
            yield game


def solver_of(rules, book=False, threads=1, table_bytes=4 << 20):
    solver = StandardSolver(Game(rules).variant, Settings(book, threads, table_bytes))
    solver.warm()
    return solver


def solve(solver, game, **limit):
    return solver.solve(game, Budget(Limit(**limit)))


def score_of(game, verdict):
    if verdict.winner is None:
        return 0
    empties = len(game.variant.geometry.cells) - game.state.occupied().bit_count()
    score = (empties - verdict.plies) // 2 + 1
    return score if verdict.winner == game.turn else -score
