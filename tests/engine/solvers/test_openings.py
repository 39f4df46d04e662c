"""The opening books."""

from random import Random

import pytest

from fourfold import Engine, Game, Limit
from fourfold.engine.ready import PlainEngine
from fourfold.engine.solvers.openings.book import book_path, read_book, shipped_book, write_book
from fourfold.proving.books import build_book
from tests.engine.solvers.exhaustive import assert_exact, values_of
from tests.engine.solvers.test_solvers import random_game
from tests.games import NAMES


@pytest.mark.parametrize("name", NAMES)
def test_a_book_gives_every_first_move_a_deep_value_with_nothing_compiled(name):
    game = Game(name)
    book = shipped_book(game.variant)
    assert book.plies >= 2
    assert book_path(game.variant).stat().st_size < 30_000
    for move, verdict in PlainEngine().analyse(game, Limit(nodes=1)).items():
        stored = book.verdict(Game(name, move))
        assert (verdict.proven, verdict.winner) == (stored.proven, stored.winner)
        assert verdict.proven or (verdict.estimate == stored.estimate and verdict.depth >= 6)
        assert Game(name, list(verdict.line)).moves[0] == move


def test_standards_book_has_the_published_values():
    verdicts = PlainEngine().analyse(Game("standard"), Limit(nodes=1)).values()
    half = [("second", 40), ("second", 42), (None, None)]
    assert [(v.winner, v.plies) for v in verdicts] == [*half, ("first", 41), *reversed(half)]
    assert all(verdict.exact for verdict in verdicts)


def test_a_built_book_survives_its_file_and_has_the_exhaustive_values(tmp_path):
    rules, chance = "anti,size=4x4", Random(1)
    write_book(build_book(Game(rules).variant, most=40), tmp_path / "small.book")
    book = read_book(tmp_path / "small.book")
    assert book.plies >= 3
    for _ in range(30):
        game = random_game(rules, chance.randrange(book.plies + 1), chance)
        assert_exact(book.verdict(game), game, values_of(rules))
    assert book.verdict(random_game(rules, book.plies + 1, chance)) is None


def test_a_book_is_left_out_when_asked_and_for_a_fixed_depth():
    game = Game("anti")
    assert max(v.depth for v in PlainEngine().analyse(game, Limit(plies=2)).values()) == 2
    assert max(v.depth for v in PlainEngine(book=False).analyse(game, Limit(nodes=1)).values()) < 4


def test_a_history_that_can_draw_shuts_the_book():
    book = shipped_book(Game("pop-out").variant)
    assert book.verdict(Game("pop-out")).winner == "first"
    assert book.verdict(Game("pop-out", "1 2 p1 p2")) is None


def test_twelve_discs_get_a_move_that_keeps_the_books_score():
    chance, engine, searcher = Random(3), Engine(), Engine(book=False)
    for _ in range(25):
        game = random_game("standard", 12, chance)
        verdict = engine.solve(game)
        game.play(verdict.move)
        after = searcher.solve(game)
        assert (after.winner, after.plies) == (verdict.winner, verdict.plies and verdict.plies - 1)
