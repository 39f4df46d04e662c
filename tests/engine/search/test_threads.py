"""The general search with several threads."""

import threading

from fourfold import Engine, Game, Limit


def test_threads_prove_what_one_proves(general):
    game = Game("standard,size=5x4")
    verdict = Engine(threads=3, table_mb=8).solve(game, Limit(nodes=20_000_000))
    assert (verdict.proven, verdict.winner) == (True, None)
    game = Game("standard,size=6x4", "3 3 4")
    alone, together = (e.solve(game, Limit(nodes=20_000_000)) for e in (general, Engine(threads=2)))
    assert alone.nodes > 50_000  # a short search starts no thread
    assert (together.winner, together.plies, together.exact) == (alone.winner, alone.plies, True)


def test_threads_share_a_limit_in_nodes_and_end_with_the_search(general):
    before = threading.active_count()
    verdict = Engine(threads=4, table_mb=8).solve(Game("anti"), Limit(nodes=200_000))
    assert 200_000 <= verdict.nodes < 201_000
    assert verdict.depth >= 8
    assert threading.active_count() == before


def test_hard_stays_repeatable_with_threads(general):
    game, limit = Game("anti", "1 2"), Limit(nodes=60_000)
    for seed in range(3):
        move = Engine(threads=2).choose(game, "hard", seed, limit=limit)
        assert move == general.choose(game, "hard", seed, limit=limit)
