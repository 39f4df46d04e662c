import random

import numpy as np
import pytest

from fourfold import Engine, Game
from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.standard import book_file
from fourfold.engine.solvers.standard.positions import quiet_position
from fourfold.engine.solvers.standard.searcher import Searcher
from fourfold.engine.solvers.standard.shape import CLASSIC
from fourfold.rules.errors import FourfoldError
from tests.engine.solvers.standard.reference import score_of, solve, solver_of


def decoded(record):
    """The first player's discs, the second's, and the plies to the end with the winner's sign."""
    bits, discs, column, row = iter("".join(f"{byte:08b}" for byte in record[:4])), [0, 0], 0, 0
    while column < 7:
        if next(bits) == "1":
            discs[int(next(bits))] |= 1 << CLASSIC.cell_index(column, row, 0)
            row += 1
        else:
            column, row = column + 1, 0
    value = int(record.view(np.int8)[4])
    return *discs, int(np.sign(value)) * (100 - abs(value))


def test_a_sample_of_the_file_agrees_with_search():
    records, searcher = book_file.mapped_book().reshape(-1, 5), Searcher(CLASSIC, 16 << 20)
    places = [0, len(records) - 1, *random.Random(1).sample(range(len(records)), 40)]
    signs = set()
    for place in places:
        first, second, plies = decoded(records[place])
        lowest, highest, _ = searcher.bounds(first, second, Budget(Limit()))
        assert lowest == highest == np.sign(plies) * ((30 - abs(plies)) // 2 + 1)
        signs.add(np.sign(plies))
    assert signs == {-1, 0, 1}


@pytest.mark.parametrize("discs", [11, 12])
def test_the_book_changes_the_effort_and_not_the_score(discs):
    chance = random.Random(discs)
    searchers = Searcher(CLASSIC, 16 << 20), Searcher(CLASSIC, 16 << 20, book=True)
    without, with_book = budgets = Budget(Limit()), Budget(Limit())
    for _ in range(15):
        position = quiet_position(CLASSIC, discs, chance)
        searched, looked_up = (
            searcher.bounds(*position, budget)[:2]
            for searcher, budget in zip(searchers, budgets, strict=True)
        )
        assert searched == looked_up
    assert with_book.nodes < without.nodes


def test_best_wins_moving_first_even_when_its_seconds_would_not_do(monkeypatch):
    monkeypatch.setattr("fourfold.engine.engine.BEST_SECONDS", 1e-6)
    engine = Engine(table_mb=16)
    for reply in "1234567":
        game = Game("standard", f"4 {reply}")
        while not game.outcome:
            game.play(engine.choose(game, "best"))
        assert game.outcome.winner == "first"
        assert len(game.moves) == 2 + engine.solve(Game("standard", f"4 {reply}")).plies


def test_the_published_values_of_the_start_and_of_the_first_moves():
    solver = solver_of("standard", book=True, table_bytes=16 << 20)
    start = solve(solver, Game("standard"))
    assert (start.winner, start.plies, start.move) == ("first", 41, "4")
    games = [Game("standard", column) for column in "1234567"]
    assert [-score_of(game, solve(solver, game)) for game in games] == [-2, -1, 0, 1, 0, -1, -2]


@pytest.mark.parametrize("content", [None, b"", b"too short"])
def test_a_damaged_book_is_named(content, tmp_path, monkeypatch):
    path = tmp_path / "book.dat"
    if content is not None:
        path.write_bytes(content)
    monkeypatch.setattr(book_file.BitBullyDatabases, "get_database_path", lambda _: str(path))
    with pytest.raises(FourfoldError, match=r"book\.dat .* reinstall bitbully-databases"):
        book_file.mapped_book.__wrapped__()
