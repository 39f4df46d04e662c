"""The Gymnasium environment, under that library's own tests and ours."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from fourfold import FourfoldError
from fourfold.envs import VersusEnv
from tests.games import NAMES
from tests.programs import run_python


@pytest.mark.parametrize("name", NAMES)
def test_gymnasium_accepts_it(name):
    env = gymnasium.make("Fourfold-v0", rules=name, opponent="random", side="random")
    check_env(env.unwrapped)


def episode(env, seed):
    (_, info), over = env.reset(seed=seed), False
    while not over:
        _, reward, over, _, info = env.step(np.flatnonzero(info["action_mask"])[0])
        assert np.array_equal(env.action_masks(), info["action_mask"])
    return env.game, reward


@pytest.mark.parametrize("opponent", ["easy", "medium", "depth=2"])
def test_a_seed_repeats_the_opponents_play(opponent):
    env = VersusEnv("pop-out", opponent, side="second")
    games = [episode(env, seed)[0].notation for seed in (1, 1, *range(2, 8))]
    assert games[0] == games[1]
    assert len(set(games)) > 1


def test_the_reward_is_the_agents_on_either_side():
    env = VersusEnv("pop-out", "medium", side="random")
    assert {(episode(env, seed)[1], env.side) for seed in range(8)} == {
        (-1, "first"),
        (-1, "second"),
    }
    with pytest.raises(FourfoldError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponent": "expert"}, "choose random, easy"),
        ({"opponent": "depth=0"}, "from 1 to 30"),
        ({"side": "left"}, "first, second or random"),
        ({"render_mode": "svg"}, "ansi, human or rgb_array"),
    ],
)
def test_a_bad_option_is_refused(options, cause):
    with pytest.raises(FourfoldError, match=cause):
        VersusEnv(**options)


def test_a_pickled_environment_goes_on_as_the_original_does():
    env = VersusEnv("pop-out", "easy")
    env.reset(seed=1)
    env.step(3)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(2)
    assert twin.game == env.game
    assert len(env.game.moves) == 4


def test_without_the_extra_an_import_says_how_to_install_it():
    script = "import sys; sys.modules['gymnasium'] = None; from fourfold.envs import VersusEnv"
    assert 'pip install ".[lab]"' in run_python("-c", script, status=1).stderr


def test_a_step_before_a_game_asks_for_a_reset():
    with pytest.raises(FourfoldError, match="call reset"):
        VersusEnv(side="second").step(0)
