import copy

import numpy as np
import pytest

from fourfold import FourfoldError, Game
from fourfold.envs import BatchEnv, Encoding, TwoPlayerEnv, VersusEnv
from tests.games import NAMES, playing

START = "7/7/7/7/7/2rrr2 y"


def test_chosen_games_are_loaded_copied_stepped_and_reset():
    env, nearly_drawn = BatchEnv("pop-out", 4), Game("pop-out", "1 2 p1 p2 1 2 p1")
    encoding, given = env.encoding, Game("pop-out", start=START)
    step = env.load([nearly_drawn, START], [2, 0])
    assert (step.observation == [encoding.observe(nearly_drawn), encoding.observe(given)]).all()
    env.copy_games([2, 0], [3, 1])
    step = env.step([encoding.action("p2"), encoding.action("2")], [3, 1])
    assert step.done.tolist() == [True, False]  # the copy has its source's history
    step = env.step([encoding.action("6")], [False, True, False, False])
    assert (step.done[0], step.reward[0]) == (True, 1)
    env.reset([2])
    empty = encoding.observe(Game("pop-out"))
    assert (env.observe().observation == [encoding.observe(given), empty, empty, empty]).all()
    assert env.step([], []).done.shape == (0,)


def test_a_game_that_ends_forgets_the_position_loaded_into_it():
    env, game = BatchEnv("pop-out", 1), Game("pop-out")
    env.load(["7/7/7/7/7/2rrr2 r"])
    assert env.step([1]).done[0]
    for move in ["1", "2", "p1", "p2"] * 2:
        game.play(move)
        assert env.step([env.encoding.action(move)]).done[0] == bool(game.outcome)


@pytest.mark.parametrize("games", [[4], [-1], [0, 0], [0.5], [[0]], [True], 1])
def test_bad_choices_of_games_are_refused(games):
    with pytest.raises(FourfoldError):
        BatchEnv("pop-out", 4).reset(games)


@pytest.mark.parametrize("positions", [["7/7/7/7/7/1rrrr2 y"], [Game("anti")], [START] * 2, START])
def test_what_cannot_be_played_on_is_not_loaded(positions):
    with pytest.raises(FourfoldError):
        BatchEnv("pop-out", 1).load(positions)


def test_every_copy_is_independent():
    batch = BatchEnv("pop-out", 1, start=START)
    copy.copy(batch).step([0])
    assert batch.observe().turn.tolist() == [1]
    for env in (TwoPlayerEnv("pop-out", start=START), VersusEnv("pop-out", "random")):
        env.reset(seed=1)
        copy.copy(env).step(0)
        assert env.game.moves == ()


def test_your_own_agent_is_the_opponent():
    env = VersusEnv("standard", opponent=lambda game: 6, side="second", start=START)
    env.reset()
    assert env.step(0)[1:3] == (-1.0, True)
    env.reset(options={"start": "7/7/7/7/7/2rrr2 r"})
    assert env.step(0)[1:3] == (-1.0, True)
    assert env.game.notation == "6"


@pytest.mark.parametrize("rules", NAMES)
def test_a_symmetry_takes_a_game_to_its_image(rules):
    encoding = Encoding(rules)
    assert len(encoding.symmetries) == {"qubic": 192, "spider": 8}.get(rules, 2)
    for symmetry in encoding.symmetries[:: len(encoding.symmetries) // 6 or 1]:
        image = Game(rules)
        for game in playing(rules, 1):
            if game.moves:
                image.play(encoding.move(symmetry.action(encoding.action(game.moves[-1]))))
            turned = symmetry.observation([encoding.observe(game)])[0]
            assert np.array_equal(turned, encoding.observe(image))
            assert np.array_equal(symmetry.policy(encoding.mask(game)), encoding.mask(image))
