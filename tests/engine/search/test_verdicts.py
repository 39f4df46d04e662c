"""The general search against a plain one, and against the faults of other engines."""

import random

import pytest

from fourfold import Game, Limit
from fourfold.rules.common import MAX_PLIES
from tests.engine.minimax import endings, move_values, value
from tests.games import NAMES

ENOUGH = Limit(nodes=300_000)
PLAIN_DEPTH = {"qubic": 2, "spider": 2, "power-up": 2}


def said(verdict):
    return (verdict.winner, verdict.plies) if verdict.proven else None


@pytest.mark.parametrize("name", NAMES)
def test_it_agrees_with_a_plain_search(general, name):
    depth, wins = PLAIN_DEPTH.get(name, 4), 0
    for game in endings(name, range(4)):
        expected = move_values(game, depth)
        fixed = general.analyse(game, Limit(plies=depth))
        free = general.analyse(game, Limit(nodes=20_000))
        for move, known in expected.items():
            if known and known[0]:
                wins += 1
                assert said(fixed[move]) == said(free[move]) == known, (game, move)
                assert fixed[move].exact
            elif known:
                assert said(free[move]) == known, (game, move)
            else:
                assert fixed[move].winner is None, (game, move)
                assert free[move].plies is None or free[move].plies > depth, (game, move)
    assert wins


@pytest.mark.parametrize("name", NAMES)
def test_an_exact_distance_is_that_of_a_full_search_and_its_line_ends_the_game(general, name):
    checked = 0
    for game in endings(name, range(10, 16), last=9):
        if name == "anti":  # a random game ends by a blunder, long before anything is forced
            game = careful_ending(general, game)
        verdict = general.solve(game, Limit(nodes=20_000))
        if verdict.exact and verdict.winner and verdict.plies <= 7 and len(verdict.line) > 1:
            checked += 1
            assert said(general.solve(game, Limit(plies=verdict.plies))) == said(verdict), game
            assert general.solve(game, Limit(plies=verdict.plies - 1)).winner is None, game
            game.extend(verdict.line)
            assert (game.outcome.winner, len(verdict.line)) == said(verdict), game
    assert checked


def careful_ending(engine, game):
    game = game.copy()
    while not game.outcome:
        game.play(engine.choose(game, seed=0, limit=Limit(plies=2)))
    for _ in range(4):
        game.undo()
    return game


def test_draws_are_proven_only_when_they_are_draws(general):
    results = set()
    for game in endings("standard,size=4x4", range(12), last=7):
        if len(game.moves) >= 8:
            results.add(expected := value(game, 8))
            assert said(general.solve(game, ENOUGH)) == expected, game
    assert (None, None) in results


@pytest.mark.parametrize(
    ("size", "known"), [("4x4", (None, None)), ("5x4", (None, None)), ("6x4", ("second", 24))]
)
def test_the_published_values_of_small_boards(general, size, known):
    verdict = general.solve(Game(f"standard,size={size}"), Limit(plies=24))
    assert (said(verdict), verdict.exact, verdict.estimate) == (known, True, None)


def test_a_board_too_big_is_not_proven_within_the_budget(general):
    verdict = general.solve(Game("spider"), Limit(nodes=50_000))
    assert (verdict.proven, verdict.winner, verdict.plies, verdict.exact) == (
        False,
        None,
        None,
        False,
    )
    assert verdict.nodes <= 50_100
    assert -1 < verdict.estimate < 1


def test_values_keep_their_sign_when_a_player_moves_twice(general):
    verdict = general.solve(Game("power-up", "1 1 2 2"), ENOUGH)
    assert said(verdict) == ("first", 2)
    assert verdict.move.kind.name == "double"


def test_an_estimate_is_from_the_first_players_side(general):
    for moves in ("4 1 4 1", "4 1 4"):
        verdict = general.solve(Game("pop-out", moves), Limit(plies=2))
        assert verdict.estimate == -verdict.estimate_for("second") > 0


def test_repetition_counts_the_history_and_never_leaks_into_the_table(general):
    repeating, fresh = Game("pop-out", "1 2 p1 p2 1 2 p1"), Game("pop-out", "1 2 p1")
    assert repeating.state == fresh.state
    for game, expected in [(fresh, None), (repeating, (None, None)), (fresh, None)]:
        assert said(general.analyse(game, Limit(nodes=20_000))["p2"]) == expected


def test_a_repetition_saves_a_lost_game(general):
    # Red passes over a double threat, until Yellow can bring one position about a third time.
    once = Game("pop-out", "3 3 4 4 5 5 7 1 p7")
    twice = Game("pop-out", f"{once.notation} p1 7 1 p7")
    assert once.state == twice.state
    assert said(general.solve(once, ENOUGH)) == ("first", 2)
    saved = general.solve(twice, ENOUGH)
    assert (said(saved), saved.move) == ((None, None), "p1")
    assert said(general.solve(once, ENOUGH)) == ("first", 2)


def test_the_last_ply_of_a_long_game_is_a_draw_unless_it_wins(general):
    game, chance = Game("pop-out"), random.Random(1)
    while len(game.moves) < MAX_PLIES - 3:
        game.play(chance.choice(game.legal_moves()))
        if game.outcome:
            for _ in range(min(len(game.moves), chance.choice([1, 1, 1, 5]))):
                game.undo()
    for _ in range(3):
        verdicts = general.analyse(game, ENOUGH)
        expected = move_values(game, MAX_PLIES - len(game.moves))
        assert {move: said(verdict) for move, verdict in verdicts.items()} == expected
        game.play(max(expected, key=lambda move: expected[move][1] or MAX_PLIES))
    assert len(game.moves) == MAX_PLIES
