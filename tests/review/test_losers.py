"""A review helps whoever lost."""

import pytest

from fourfold import Engine, Game, Limit, Player, review_game
from fourfold.engine.verdict import Verdict
from fourfold.review.mending import mended
from fourfold.review.tactics import tactic_of
from tests.games import NAMES

GAMES_A_SIDE = 4


@pytest.fixture(scope="module")
def engine():
    return Engine()


def easy_against_hard(engine, rules, easy, seed):
    game = Game(rules)
    game.fill_setup(seed)
    while game.turn:
        if game.turn is easy:
            game.play(engine.choose(game, "easy", seed))
        else:
            game.play(engine.choose(game, "hard", seed, limit=Limit(nodes=20_000)))
    return game


@pytest.mark.parametrize("easy", Player)
@pytest.mark.parametrize("rules", NAMES)
def test_every_review_of_a_loss_names_a_move_to_try_again(engine, rules, easy):
    games = [easy_against_hard(engine, rules, easy, seed) for seed in range(GAMES_A_SIDE)]
    lost = [game for game in games if game.outcome.winner is easy.opponent]
    assert len(lost) >= GAMES_A_SIDE // 2
    for game in lost:
        review = review_game(game, Limit(nodes=300_000), engine=engine)
        turning = review.turning_point
        assert turning, game
        assert (turning.player, turning.move) == (easy, game.moves[turning.ply - 1])
        assert turning.better in set(game.after(turning.ply - 1).legal_moves()) - {turning.move}
        assert f"move {turning.ply} " in review.summary()


def test_a_lost_game_is_told_where_it_became_easy(engine):
    review = review_game(Game("pop-out", "4 4 3 4 5 4 2"), Limit(nodes=2_000_000), engine=engine)
    turning = review.turning_point
    assert (turning.ply, turning.kind, turning.cells) == (4, "quicker-loss", ("b1", "f1"))
    assert (turning.after.plies, turning.before.plies > 15, review.losing_move) == (3, True, None)
    assert "Red threatened two cells in row 1" in review.summary()
    assert not engine.solve(Game("pop-out", f"4 4 3 {turning.better}"), Limit(plies=3)).exact


@pytest.mark.parametrize(
    ("rules", "moves", "reply", "words", "cells"),
    [
        (
            "standard",
            "1 7 1 7 1 6",
            "",
            "Red threatened to win at a4, and it went unblocked.",
            "a4",
        ),
        ("standard", "2 1 1 3 2 7 3 4", "", "The move itself opened d2 for Red.", "d2"),
        ("standard", "1 7 1 7 1 7 4", "", "", "a4"),
        ("anti", "1 2 1 2 1 2 1", "", "The move itself ended the game.", "a1 a2 a3 a4"),
        ("power-up", "1 7 2 7", "", "Red threatened to win at c1, and it went unblocked.", "c1 d1"),
        (
            "qubic",
            "1a2 4d4 1a3 4c2 1b1 3d2 1c1 2c4",
            "1a1",
            "Then Red threatened 1a4 and 1d1, and Yellow could stop only one.",
            "1a4 1d1",
        ),
    ],
)
def test_what_a_move_overlooked_is_said_with_its_cells(rules, moves, reply, words, cells):
    game = Game(rules, moves)
    replies = [game.variant.move_named[move] for move in reply.split()]
    tactic = tactic_of(game.variant, game.states[-2], game.moves[-1], replies)
    assert tactic.words == words
    assert sorted(tactic.cells) == cells.split()


def test_a_review_is_mended_by_what_an_analysis_proves():
    def verdict(move, winner=None, plies=None, estimate=None):
        move = game.variant.move_named[move]
        return Verdict(bool(winner), winner, plies, move, estimate=estimate, line=(move,))

    game = Game("standard", "1")
    hopeful = verdict("6", estimate=0.1), verdict("2", Player.SECOND, 9)
    analysis = {move: verdict(move, Player.SECOND, 10) for move in game.after(0).legal_moves()}
    analysis["6"] = verdict("6", Player.SECOND, 22)
    before, _ = mended(game, hopeful, {0: analysis})
    assert (before.winner, before.plies, before.move) == (Player.SECOND, 22, "6")
    analysis["5"] = verdict("5", estimate=-0.2)
    before, _ = mended(game, hopeful, {0: analysis})
    assert (before.proven, before.move) == (False, "5")
