"""The PettingZoo and Gymnasium environments, under those libraries' own tests and ours."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from fourfold import FourfoldError
from fourfold.envs import TwoPlayerEnv, VersusEnv
from tests.games import NAMES
from tests.programs import run_python

# PettingZoo's advice, which it waives by name for its own board games.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


@pytest.mark.parametrize("name", NAMES)
def test_pettingzoo_accepts_it(name):
    api_test(TwoPlayerEnv(name), num_cycles=600)
    seed_test(lambda: TwoPlayerEnv(name), num_cycles=30)


def test_pettingzoo_can_render_it():
    render_test(lambda render_mode: TwoPlayerEnv("qubic", render_mode))


@pytest.mark.parametrize("name", NAMES)
def test_gymnasium_accepts_it(name):
    env = gymnasium.make("Fourfold-v0", rules=name, opponent="random", side="random")
    check_env(env.unwrapped)


def stepped(env, moves):
    env.reset()
    for move in moves.split():
        env.step(env.encoding.action(move))
    return env


def final_rewards(env):
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], over, _, info = env.last()
        assert over
        env.step(None)
    return rewards["player_0"], rewards["player_1"], info["reason"]


@pytest.mark.parametrize(
    ("rules", "moves", "ending"),
    [
        ("standard", "1 2 1 2 1 2 1", (1, -1, "line")),
        ("anti", "1 5 2 6 3 8 4", (-1, 1, "line")),
        ("power-up", "1 1 2 2 double3 4", (1, -1, "line")),
        ("pop-out", "1 2 p1 p2 1 2 p1 p2", (0, 0, "repetition")),
        ("pop-out", "1 p1", (1, -1, "illegal-move")),
    ],
)
def test_rewards_go_to_the_winner(rules, moves, ending):
    assert final_rewards(stepped(TwoPlayerEnv(rules), moves)) == ending


def test_a_turn_of_two_plies_selects_one_agent_twice():
    env = stepped(TwoPlayerEnv("power-up"), "double3")
    assert env.agent_selection == "player_0"
    assert not env.observe("player_1")["action_mask"].any()


def test_a_kept_observation_never_changes():
    env = stepped(TwoPlayerEnv(), "4")
    kept = env.observe("player_0")["observation"]
    env.step(3)
    assert kept[..., :2].sum() == 1


def test_a_picture_shows_the_discs():
    pixels = stepped(TwoPlayerEnv("standard", "rgb_array"), "1 7").render()
    assert pixels.shape == (240, 280, 3)
    assert [tuple(pixels[220, x]) for x in (20, 260)] == [(214, 48, 49), (250, 200, 40)]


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


def test_without_the_extra_an_import_says_how_to_install_it():
    script = "import sys; sys.modules['pettingzoo'] = None; from fourfold.envs import TwoPlayerEnv"
    assert 'pip install ".[lab]"' in run_python("-c", script, status=1).stderr


def test_a_step_outside_a_game_asks_for_a_reset():
    ended = stepped(TwoPlayerEnv(), "1 p1")
    final_rewards(ended)
    for env in (VersusEnv(side="second"), TwoPlayerEnv(), ended):
        with pytest.raises(FourfoldError, match="call reset"):
            env.step(0)


def test_a_pickled_environment_goes_on_as_the_original_does():
    env = VersusEnv("pop-out", "easy")
    env.reset(seed=1)
    env.step(3)
    twin = pickle.loads(pickle.dumps(env))
    for each in (env, twin):
        each.step(2)
    assert twin.game == env.game
    assert len(env.game.moves) == 4
