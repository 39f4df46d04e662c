import math

import pytest

from fourfold import FourfoldError, lab, read_records
from fourfold.lab.players import Contestant
from fourfold.lab.ratings import ratings

START = "7/7/7/7/7/2rrr2 r"


def preferring(column):
    def play(game):
        return column if column in game.legal_moves() else game.legal_moves()[0]

    return play


class Checkpoint:
    def __init__(self, column):
        self.column = column

    def __call__(self, game):
        return preferring(self.column)(game)


def test_a_tournament_ranks_its_players_and_resumes(tmp_path):
    def play(**options):
        players = {"chance": "random", "twin": "random", "learner": "easy"}
        return lab.tournament("standard", players, pairs=6, workers=1, **options)

    def interrupt(done, total):
        if done == 8:
            raise KeyboardInterrupt

    whole = play()
    assert (whole["games"], whole.rows[0]["player"]) == (36, "learner")
    assert whole.rows[0]["elo_low"] > 0
    with pytest.raises(lab.Interrupted):
        play(folder=tmp_path, progress=interrupt)
    assert play(folder=tmp_path) == whole == lab.load(tmp_path)


def test_two_players_ratings_differ_by_the_elo_of_their_score():
    better, worse = ratings(2, {(0, 1): {4: 3000, 0: 1000}})
    assert better.value - worse.value == pytest.approx(400 * math.log10(3), abs=0.1)
    error = 400 / math.log(10) / math.sqrt(4000 * 0.75 * 0.25)
    assert 2 * (better.high - better.value) == pytest.approx(1.96 * error, abs=0.1)


@pytest.mark.parametrize("make", [preferring, Checkpoint])
def test_a_player_that_holds_something_else_is_another_player(make):
    prints = [Contestant.of(make(column)).fingerprint for column in "445"]
    assert prints[0] == prints[1] != prints[2]


def test_a_folder_is_not_resumed_with_another_closure(tmp_path):
    options = {"pairs": 1, "workers": 1, "folder": tmp_path}
    report = lab.match("standard", preferring("4"), preferring("1"), **options)
    assert (report.settings["player"], report.settings["opponent"]) == ("play", "play (2)")
    with pytest.raises(FourfoldError, match="holds another run"):
        lab.match("standard", preferring("5"), preferring("1"), **options)


def test_experiments_begin_at_a_start(tmp_path):
    options = {"start": START, "workers": 1}
    lab.random_games("standard", 5, folder=tmp_path, save_positions=True, **options)
    assert {record.game.start for record in read_records(tmp_path / "games.txt")} == {START}
    assert lab.openings("standard", "random", **options)["games"] == 5 * 7 + 2
    with pytest.raises(FourfoldError, match="the game is over"):
        lab.match("standard", "easy", "easy", start="7/7/7/7/7/1rrrr2 y")
