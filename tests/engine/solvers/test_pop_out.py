import re
from random import Random
from threading import Event

import pytest

from fourfold import Game
from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.depth.solvers import PopOutProver
from fourfold.engine.solvers.interface import Settings
from fourfold.proofs.positions import winning_move
from fourfold.rules import ONGOING
from tests.engine.solvers.exhaustive import nodes, ready
from tests.games import playing


def solve(rules, moves="", budget=None, table_mb=4):
    game = Game(rules, moves)
    return ready(PopOutProver, game, table_mb).solve(game, budget or nodes())


@pytest.mark.parametrize(
    ("rules", "plies", "most_nodes"),
    [("pop-out", 25, 30_000_000), ("pop-out,double-four=popper", 21, 3_000_000)],
)
def test_the_first_player_wins_from_the_centre(rules, plies, most_nodes):
    verdict = solve(rules, budget=nodes(most_nodes), table_mb=64)
    assert (verdict.winner, verdict.plies, verdict.exact) == ("first", plies, True)
    assert verdict.move == "4"


@pytest.mark.parametrize("first_move", "1234")
def test_the_smallest_board_is_a_draw_after_every_first_move(first_move, small_prover):
    verdict = small_prover.solve(Game(small_prover.variant, first_move), nodes(50_000_000))
    assert (verdict.proven, verdict.winner, verdict.plies) == (True, None, None)


@pytest.fixture(scope="module")
def small_prover():
    return ready(PopOutProver, Game("pop-out,size=4x4,double-four=popper"))


@pytest.mark.parametrize("options", ["size=5x4,line=3", "double-four=popper", "size=12x9,line=5"])
def test_the_safe_moves_are_those_that_the_rules_show_to_be_safe(options):
    variant = Game(f"pop-out,{options}").variant
    rules, tactics = variant.rules, PopOutProver(variant, Settings()).tactics(True)
    for game in (game for seed in range(6) for game in playing(variant, seed)):
        if game.outcome or winning_move(variant, game.state):
            continue
        after = {move: rules.play(game.state, move.bit) for move in game.legal_moves()}
        safe = [m for m, s in after.items() if s.result == ONGOING and not winning_move(variant, s)]
        safe += [move for move in after if move == "draw"]
        assert tactics.safe_moves(rules, game.state) == sum(move.bit for move in safe), game


def test_a_board_too_wide_for_64_bits_gives_the_same_distances():
    chance = Random(1)
    low, high = (ready(PopOutProver, Game(f"pop-out,size=7x{height}")) for height in (8, 12))
    wins = 0
    for _ in range(80):
        moves = [chance.choice("1234567") for _ in range(6)]
        one, other = (p.solve(Game(p.variant, moves), nodes(plies=11)) for p in (low, high))
        assert (one and (one.winner, one.plies)) == (other and (other.winner, other.plies))
        wins += one is not None
    assert wins > 10


def test_the_loser_resists_longest_and_never_pops_into_a_loss():
    game = Game("pop-out", "4 1")
    prover = ready(PopOutProver, game)
    for left in range(prover.solve(game, nodes()).plies, 0, -1):
        verdict = prover.solve(game, nodes())
        assert (verdict.winner, verdict.plies) == ("first", left)
        game.play(verdict.move)
    assert game.outcome.winner == "first"


def test_a_lost_player_takes_a_draw_by_repetition():
    # Red has three with both ends open, but Yellow's pop brings a position round a third time.
    assert solve("pop-out", "3 3 4 4 5 1 7", nodes(plies=2)).winner == "first"
    assert solve("pop-out", "3 3 4 4 5 1 7 p1 p7 1 7", nodes(plies=2)).winner == "first"
    verdict = solve("pop-out", "3 3 4 4 5 1 7 p1 p7 1 7 p1 p5 1 5")
    assert (verdict.proven, verdict.winner, verdict.move) == (True, None, "p1")


def test_the_winner_avoids_a_draw_by_repetition():
    assert solve("pop-out", "3 3 4 4 5 1 7 p1 p7 1 p5 p1").move == "2"


def test_a_win_past_the_last_ply_is_a_draw(monkeypatch):
    monkeypatch.setattr("fourfold.engine.solvers.depth.deepening.MAX_PLIES", 6)
    verdict = solve("pop-out", "3 3 4 4")
    assert (verdict.proven, verdict.winner) == (True, None)
    assert verdict.move in Game("pop-out", "3 3 4 4").legal_moves()


@pytest.mark.parametrize("most", [1, 2, 1000, 30_000, 100_000])
def test_a_node_limit_holds(most):
    budget = nodes(most)
    assert solve("pop-out", budget=budget) is None
    assert budget.nodes == most


def test_a_depth_limit_holds():
    assert solve("pop-out", "3 3 4 4", nodes(plies=2)) is None
    assert solve("pop-out", "3 3 4 4", nodes(plies=3)).plies == 3


def test_progress_is_told_and_a_stop_ends_the_search():
    stop, told = Event(), []

    def follow(progress):
        if progress.note:
            told.append(progress)
            stop.set()

    assert solve("pop-out", "1", Budget(Limit(), stop, follow)) is None
    assert re.fullmatch(r"no win within [1-9]\d* plies", told[0].note)
    assert told[0].nodes > 0
