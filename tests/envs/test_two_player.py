"""The PettingZoo environment, under that library's own tests and ours."""

import pytest

from fourfold import FourfoldError
from tests.games import NAMES
from tests.programs import NO_PETTINGZOO

if NO_PETTINGZOO:
    pytest.skip(NO_PETTINGZOO, allow_module_level=True)

from pettingzoo.test import api_test, render_test, seed_test

from fourfold.envs import TwoPlayerEnv

# PettingZoo's advice, which it waives by name for its own board games.
pytestmark = pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")


@pytest.mark.parametrize("name", NAMES)
def test_pettingzoo_accepts_it(name):
    api_test(TwoPlayerEnv(name), num_cycles=600)
    seed_test(lambda: TwoPlayerEnv(name), num_cycles=30)


def test_pettingzoo_can_render_it():
    render_test(lambda render_mode: TwoPlayerEnv("qubic", render_mode))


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


def test_a_step_outside_a_game_asks_for_a_reset():
    ended = stepped(TwoPlayerEnv(), "1 p1")
    final_rewards(ended)
    for env in (TwoPlayerEnv(), ended):
        with pytest.raises(FourfoldError, match="call reset"):
            env.step(0)
