import threading

import pytest

from fourfold import Engine, Game
from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.interface import Settings, solvers_for
from fourfold.engine.solvers.standard.searcher import Searcher, what_is_known
from fourfold.engine.solvers.standard.solver import StandardSolver
from fourfold.rules import Grid
from tests.engine.solvers.standard.reference import (
    crowded_games,
    exhaustive,
    score_of,
    solve,
    solver_of,
)
from tests.games import NAMES, playing

HARD = "4 4 4 4 4 1 2 6 6 3"


@pytest.mark.parametrize(
    "rules",
    [
        "standard",
        "standard,size=4x4,line=3",
        "standard,size=5x5",
        "standard,size=12x4",
        "standard,size=4x12",
        "standard,size=8x7",  # all 64 bits
        "standard,size=11x5",  # the fewest that need 128
        "standard,size=10x11,line=5",
        "standard,size=12x9,line=6",
        "five-in-a-row",
        "five-in-a-row,sides=filled",
        "five-in-a-row,size=7x5,sides=filled",
    ],
)
def test_scores_and_moves_agree_with_exhaustive_search(rules):
    solver = solver_of(rules)
    reference = exhaustive(solver.variant)
    for empties in (1, 2, 3, 4, 5, 9, 10):
        for game in crowded_games(rules, empties, count=5):
            verdict = solve(solver, game)
            assert verdict.exact
            assert score_of(game, verdict) == reference(game.state), game.notation
            assert reference.after_move(game.state, verdict.move.bit) == reference(game.state)


@pytest.mark.parametrize(
    ("size", "winner", "plies"),
    [
        *((size, None, None) for size in ("4x4", "4x5", "4x6", "4x7", "5x4", "5x5", "6x5", "7x4")),
        ("6x4", "second", 24),
        ("8x4", "second", 32),
    ],
)
def test_published_values_of_small_boards(size, winner, plies):
    rules = f"standard,size={size}"
    verdict = solve(solver_of(rules, table_bytes=16 << 20), Game(rules))
    assert (verdict.proven, verdict.winner, verdict.plies) == (True, winner, plies)


@pytest.mark.parametrize("rules", ["standard", "five-in-a-row,size=8x8"])
def test_best_play_ends_the_game_as_foretold(rules):
    solver = solver_of(rules)
    for game in crowded_games(rules, empties=26, count=10):
        first = solve(solver, game)
        start = len(game.moves)
        while not game.outcome:
            game.play(solve(solver, game).move)
        assert game.outcome.winner == first.winner
        assert first.winner is None or len(game.moves) - start == first.plies


def test_a_win_with_the_last_disc_is_no_draw():
    game = Game("standard", "21113141657234567765432765432234567765432")
    verdict = solve(solver_of("standard"), game)
    assert (verdict.winner, verdict.plies, verdict.move) == ("second", 1, "1")


def test_a_lost_player_still_blocks():
    verdict = solve(solver_of("standard"), Game("standard", "3 3 4 4 5"))
    assert (verdict.winner, verdict.plies) == ("first", 2)
    assert verdict.move in ("2", "6")


def test_it_serves_the_games_with_standards_rules():
    served = {
        name
        for name in NAMES
        if any(isinstance(s, StandardSolver) for s in solvers_for(Game(name).variant, Settings()))
    }
    assert served == {"standard", "five-in-a-row"}


def test_a_limit_on_plies_proves_exactly_what_lies_within_it():
    solver = solver_of("standard")
    games = [game.copy() for seed in range(6) for game in playing("standard", seed)]
    for game in games:
        if game.outcome or len(game.moves) < 16:
            continue
        whole = solve(solver, game)
        length = whole.plies or 42 - len(game.moves)
        for plies in {1, 2, 3, max(length - 1, 1), length, length + 1}:
            verdict = solve(solver, game, plies=plies)
            if plies < length:
                assert verdict is None
            else:
                assert (verdict.winner, verdict.plies) == (whole.winner, whole.plies)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("nodes", [1, 999, 30_001, 100_000])
def test_a_node_limit_holds_exactly(threads, nodes):
    budget = Budget(Limit(nodes=nodes))
    assert solver_of("standard", threads=threads).solve(Game("standard"), budget) is None
    assert budget.nodes == nodes


def test_searches_cut_short_leave_only_truth_behind():
    game = Game("standard", HARD)
    whole = solve(solver_of("standard"), game)
    solver, inexact = solver_of("standard"), 0
    while not (verdict := solve(solver, game, nodes=5_000)) or not verdict.exact:
        if verdict:
            inexact += 1
            assert verdict.winner == whole.winner
            assert verdict.plies >= whole.plies
    assert inexact
    assert (verdict.winner, verdict.plies) == (whole.winner, whole.plies)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stop_ends_a_search_that_has_no_limit(threads):
    rules, stop = "standard,size=10x10", threading.Event()
    budget = Budget(Limit(), stop, progress=lambda _: stop.set())
    assert solver_of(rules, threads=threads).solve(Game(rules), budget) is None
    assert stop.is_set()


@pytest.mark.parametrize(("rules", "empties"), [("standard", 30), ("five-in-a-row,size=8x8", 27)])
def test_threads_agree_with_one(rules, empties):
    alone, together = solver_of(rules), solver_of(rules, threads=3, table_bytes=0)
    shared = 0
    for game in crowded_games(rules, empties, count=6):
        budget = Budget(Limit())
        expected, found = solve(alone, game), together.solve(game, budget)
        shared += budget.nodes > 30_000
        assert (found.winner, found.plies) == (expected.winner, expected.plies)
        game.play(found.move)
        if not game.outcome:
            assert solve(alone, game).plies == (found.plies and found.plies - 1)
    assert shared


def test_the_search_signature_and_that_clearing_restores_it():
    solver, counts = solver_of("standard"), []
    for clear in (False, False, True):
        if clear:
            solver.clear()
        budget = Budget(Limit())
        solver.solve(Game("standard", HARD), budget)
        counts.append(budget.nodes)
    assert counts[0] == counts[2] == 153_111
    assert counts[1] < counts[0] / 10


def test_no_number_of_clearings_brings_an_old_entry_back():
    solver, game = solver_of("standard"), next(crowded_games("standard", empties=18, count=1))
    counts = set()
    for clearings in range(1, 70):
        for _ in range(clearings):
            solver.clear()
        counts.add(solve(solver, game).nodes)
    assert len(counts) == 1
    assert solve(solver, game).nodes < counts.pop()


@pytest.mark.parametrize("grid", [Grid.of(7, 6, 4), Grid.of(10, 10, 4)])
@pytest.mark.parametrize("megabytes", [2, 3, 50])
def test_the_tables_fill_their_size_and_no_more(grid, megabytes):
    assert 0 <= (megabytes << 20) - Searcher(grid, megabytes << 20, threads=2).size < 64


@pytest.mark.parametrize(
    ("lowest", "highest", "note"),
    [
        (1, 5, "the player to move wins within 41 plies"),
        (-5, -2, "the player to move loses within 40 plies"),
        (0, 5, "the player to move cannot lose"),
        (-5, 0, "the player to move cannot win"),
        (-15, 14, "no win within 13 plies"),
    ],
)
def test_notes_of_progress(lowest, highest, note):
    assert what_is_known(42, lowest, highest) == note


def test_the_engine_values_every_move_exactly():
    verdicts = Engine(table_mb=8).analyse(Game("standard"), Limit(nodes=10_000_000))
    assert all(verdict.exact for verdict in verdicts.values())
    assert [verdict.plies for verdict in verdicts.values()] == [40, 42, None, 41, None, 42, 40]
