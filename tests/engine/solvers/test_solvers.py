"""Each prover against a plain exhaustive search."""

from functools import cache
from random import Random

import pytest

from fourfold import Game
from fourfold.engine.solvers.depth import solvers
from fourfold.engine.solvers.depth.solvers import FiniteSolver, PopOutProver, RowtrisProver
from fourfold.engine.solvers.standard.solver import StandardSolver
from tests.engine.solvers.exhaustive import (
    all_values,
    assert_exact,
    children,
    nodes,
    ready,
    seen_twice,
    values_of,
)


def random_game(rules, plies, chance, likes=lambda game: 0):
    """An ongoing game of up to so many plies, from the moves that it likes best."""
    game = Game(rules)
    for _ in range(plies):
        options = []
        for move in game.legal_moves():
            game.play(move)
            if not game.outcome:
                options.append((likes(game), chance.random(), move))
            game.undo()
        if options:
            game.play(max(options)[2])
    return game


@pytest.mark.parametrize(
    ("solver", "rules"),
    [
        (FiniteSolver, "anti,size=4x4"),
        (RowtrisProver, "rowtris,size=4x4"),
        (PopOutProver, "pop-out,size=4x4,line=3"),
    ],
)
def test_the_smallest_boards_have_their_exhaustive_values(solver, rules):
    chance, prover = Random(1), ready(solver, Game(rules))
    for plies in [0, *(chance.randrange(1, 16) for _ in range(80))]:
        game = random_game(rules, plies, chance)
        if not seen_twice(game):
            assert_exact(prover.solve(game, nodes()), game, values_of(rules))


@pytest.mark.parametrize(
    ("rules", "plies", "games"),
    [("spider,size=4x4", 8, 6), ("spider,size=5x4", 12, 8), ("spider,size=4x4,line=3", 8, 8)],
)
def test_spider_endings_have_their_exhaustive_values(rules, plies, games):
    chance, prover = Random(2), ready(FiniteSolver, Game(rules))
    for _ in range(games):
        game = random_game(rules, plies, chance)
        values = all_values(game.variant.rules, game.state)
        assert_exact(prover.solve(game, nodes()), game, values)


@pytest.mark.parametrize(
    ("solver", "name"),
    [(FiniteSolver, "spider,size=4x4"), (StandardSolver, "five-in-a-row,size=5x4")],
)
def test_the_smallest_drawn_boards_are_draws_by_plain_search_too(solver, name):
    game = Game(name)
    rules = game.variant.rules

    @cache
    def wins(state, attacker):
        if state.result >= 0:
            return state.result == attacker
        if not rules.board.has_line(rules.board.cells & ~state.discs_of(1 - attacker)):
            return False
        lines = [line for line in masks if not line & state.discs_of(1 - attacker)]

        def danger(after):  # it only orders the moves
            cell = after.occupied() ^ state.occupied()
            mine = state.discs_of(attacker)
            return -sum(2 ** (line & mine).bit_count() for line in lines if line & cell)

        following = (wins(after, attacker) for after in sorted(children(rules, state), key=danger))
        return any(following) if state.turn == attacker else all(following)

    masks = [sum(1 << cell for cell in line) for line in game.variant.geometry.lines]
    assert not wins(game.state, 0)
    assert not wins(game.state, 1)
    verdict = ready(solver, game).solve(game, nodes())
    assert (verdict.proven, verdict.winner) == (True, None)


def test_turns_of_two_plies_keep_their_signs_and_distances():
    chance, prover = Random(3), ready(FiniteSolver, Game("power-up,size=4x4"))
    checked = 0
    while checked < 12:
        game = random_game("power-up,size=4x4", chance.randrange(9, 16), chance)
        if (game.state.memo & 255).bit_count() >= 7 and game.state.occupied().bit_count() >= 10:
            values = all_values(game.variant.rules, game.state)
            assert_exact(prover.solve(game, nodes()), game, values)
            checked += 1
    game = Game("power-up", "1 1 2 2")
    verdict = ready(FiniteSolver, game).solve(game, nodes())
    assert (verdict.winner, verdict.plies) == ("first", 2)


def test_a_search_to_the_end_gives_the_same_values_as_rising_depths(monkeypatch):
    monkeypatch.setattr(solvers, "_SHORT_WIN_NODES", 0)
    rules, chance = "anti,size=4x4", Random(4)
    for plies in range(12):
        game = random_game(rules, plies, chance)
        assert_exact(ready(FiniteSolver, game).solve(game, nodes()), game, values_of(rules))


def test_history_counts_and_never_reaches_the_shared_table():
    rules, chance = "pop-out,size=4x4,line=3", Random(5)
    prover, changed = ready(PopOutProver, Game(rules)), 0
    for _ in range(400):
        game = random_game(rules, chance.randrange(1, 9), chance)
        wanderer = game.copy()
        for _ in range(10):  # pops and drops that tend to come back to earlier positions
            seen = set(wanderer.states)
            tries = [(chance.random(), move) for move in wanderer.legal_moves()]
            wanderer.play(max(tries, key=lambda t: t[0] + _returns(wanderer, t[1], seen))[1])
            if wanderer.outcome:
                wanderer.undo()
        if not seen_twice(wanderer):
            continue
        verdict = prover.solve(wanderer, nodes(plies=7))
        expected = _within(wanderer, 7)
        assert (verdict and verdict.winner and (verdict.winner, verdict.plies)) == expected, (
            wanderer
        )
        _, plies = values_of(rules).get(wanderer.state, (None, 99))
        changed += plies <= 7 and (expected is None or expected[1] != plies)
        if not seen_twice(game):
            assert_exact(prover.solve(game, nodes()), game, values_of(rules))
    assert changed >= 3


def _returns(game, move, seen):
    return 2 * (game.variant.rules.play(game.state, move.bit) in seen) + 0.4 * move.startswith("p")


def _within(game, most):
    """(winner, plies) of a win within so many plies, by playing the game itself."""

    def wins(player, plies):
        if game.outcome:
            return game.outcome.winner == player
        return plies > 0 and (any if game.turn == player else all)(
            after(move, player, plies - 1) for move in game.legal_moves()
        )

    def after(move, player, plies):
        game.play(move)
        try:
            return wins(player, plies)
        finally:
            game.undo()

    players = "first", "second"
    return next(((p, n) for n in range(1, most + 1) for p in players if wins(p, n)), None)
