"""What each experiment finds, checked against its own saved games or against known values."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from fourfold import FourfoldError, Game, lab, read_records
from fourfold.envs import Encoding


def saved(folder):
    return [record.game for record in read_records(folder / "games.txt")]


@pytest.mark.parametrize(
    "rules", ["pop-out,size=4x4", "pop-ten", "power-up", "spider", "five-in-a-row,sides=filled"]
)
def test_random_games_count_what_game_counts(rules, tmp_path):
    report = lab.random_games(rules, 40, folder=tmp_path, save_games=True)
    games = saved(tmp_path)
    winners = Counter(game.outcome.winner for game in games)
    cells = games[0].variant.rules.board.cells
    assert (
        report.summary.items()
        >= {
            "games": 40,
            "mean_plies": sum(len(game.moves) for game in games) / 40,
            "mean_pops": sum(move.kind.name == "pop" for game in games for move in game.moves) / 40,
            "first_wins": winners["first"],
            "second_wins": winners["second"],
            "draws": winners[None],
            "full_boards": sum(any(s.occupied() == cells for s in game.states) for game in games),
        }.items()
    )
    assert lab.random_games(rules, 40).summary == report.summary


@pytest.mark.parametrize(
    ("rules", "plies", "pops"), [("standard", 21.3, 0), ("pop-out", 29.0, 6.7)]
)
def test_random_games_agree_with_a_separate_implementation(rules, plies, pops):
    report = lab.random_games(rules, 200_000, workers=1)
    assert report["mean_plies"] == pytest.approx(plies, abs=0.15)
    assert report["mean_pops"] == pytest.approx(pops, abs=0.1)


def test_random_moves_are_uniform_and_seeds_differ(tmp_path):
    report = lab.random_games("standard", 1000, folder=tmp_path, save_games=True, workers=1)
    starts = Counter(game.moves[:2] for game in saved(tmp_path))
    assert len(starts) == 49
    assert stats.chisquare(list(starts.values())).pvalue > 0.001
    assert lab.random_games("standard", 1000, seed=2).summary != report.summary


def test_positions_are_valued_for_the_player_to_move(tmp_path):
    lab.random_games("power-up", 10, folder=tmp_path, save_positions=True)
    encoding, expected = Encoding("power-up"), []
    for number, finished in enumerate(saved(tmp_path), 1):
        for ply, move in enumerate(finished.moves):
            game = Game("power-up", finished.moves[:ply])
            value = {game.turn: 1, None: 0}.get(finished.outcome.winner, -1)
            action = encoding.moves.index(move)
            expected.append((encoding.observe(game), encoding.mask(game), action, value, number))
    names = "observations", "action_masks", "actions", "values", "game_numbers"
    for name, column in zip(names, zip(*expected, strict=True), strict=True):
        assert np.array_equal(np.load(tmp_path / f"{name}.npy"), column)


def test_openings_play_every_first_move_against_every_reply(tmp_path):
    report = lab.openings("pop-out", "depth=2", folder=tmp_path, save_games=True, workers=1)
    games = saved(tmp_path)
    assert len({game.moves[:2] for game in games}) == len(games) == report["games"] == 49
    assert [row["first_move"] for row in report.rows] == [*"1234567", "all"]
    for row in report.rows[:-1]:
        winners = Counter(g.outcome.winner for g in games if g.moves[0] == row["first_move"])
        assert (row["first_wins"], row["draws"]) == (winners["first"], winners[None])
        assert row["first_score"] == (winners["first"] + winners[None] / 2) / 7


def test_a_match_swaps_sides_on_each_opening(tmp_path):
    options = {"folder": tmp_path, "save_games": True, "workers": 1}
    report = lab.match("pop-out", "Medium", "random", pairs=10, opening_plies=3, **options)
    records = list(read_records(tmp_path / "games.txt"))
    assert [record.tags["First"] for record in records] == ["medium", "random"] * 10
    starts = [record.game.moves[:3] for record in records]
    assert starts[::2] == starts[1::2]
    assert len(set(starts)) > 5
    wins = sum(record.tags[record.outcome.winner.title()] == "medium" for record in records)
    assert report["wins"] == wins >= 18
    assert report["score"] == wins / 20
    assert 0 < report["elo_low"] < 600
    assert (tmp_path / "plot.svg").read_text().count("medium against random") == 1


def test_sizes_keep_the_proven_and_the_sampled_apart(tmp_path):
    options = {"nodes": 300_000, "player": "random", "games": 5, "workers": 1, "folder": tmp_path}
    report = lab.sizes(
        "standard", widths=[4, 12], heights=[4], lines=[3, 4, 5], save_positions=True, **options
    )
    rows = {(row["width"], row["line"]): row for row in report.rows}
    assert set(rows) == {(4, 3), (4, 4), (12, 3), (12, 4), (12, 5)}  # a line of 5 needs the width
    assert (rows[4, 4]["basis"], rows[4, 4]["result"]) == ("proven", "draw")
    assert (rows[4, 3]["result"], rows[4, 3]["plies"]) == ("first", 9)
    assert rows[12, 4]["basis"] == "sampled"
    assert report["sampled"] >= 1
    for row in report.rows:
        assert ("result" in row) != ("first_score" in row)
        assert ("result" in row) == (row["basis"] == "proven")
    assert str(report).count("basis") == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lab.random_games("standard", 0), "number of games is a whole number from 1"),
        (lambda: lab.random_games("standard", 1e3), "number of games"),
        (lambda: lab.random_games("standard", seed=-1), "the seed"),
        (lambda: lab.random_games("standard", workers=0), "number of workers"),
        (lambda: lab.random_games("standard", save_games=True), "needs a folder"),
        (lambda: lab.openings("standard", "expert"), 'no player "expert"'),
        (lambda: lab.match("standard", "easy", "expert"), "FILE.py:FUNCTION"),
        (lambda: lab.match("standard", "easy", "easy", move_seconds=float("nan")), "seconds"),
        (
            lambda: lab.sizes("standard", widths=range(4, 10**12)),
            "a width is a whole number from 4 to 12",
        ),
        (lambda: lab.sizes("standard", widths=[12], heights=[12]), "too large"),
        (lambda: lab.sizes("qubic", widths=[4]), 'no option "size"'),
        (lambda: lab.sizes("standard", widths="4-5"), 'not "4-5"'),
        (lambda: lab.sizes("standard", ["5x4", "12x12"]), "too large"),
        (lambda: lab.sizes("standard", []), "at least one board"),
        (lambda: lab.sizes("standard", ["5x4"], heights=[4]), "not both"),
        (lambda: lab.openings("standard", lambda game: 4), "can't play in this experiment"),
    ],
)
def test_bad_settings_are_refused(call, cause):
    with pytest.raises(FourfoldError, match=cause):
        call()
