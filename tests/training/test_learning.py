"""The parts of a training: its arithmetic, its games, its chances and its sparring partners."""

from random import Random

import numpy as np
import pytest

from fourfold import Game, Player
from fourfold.engine.compiled.states import state_rows
from fourfold.engine.net.library import weights_for
from fourfold.engine.net.scoring import LOGIT, net_score, new_net
from fourfold.notation import read_rules
from fourfold.training.calibration import fitted_chances
from fourfold.training.descent import as_floats, as_integers, first_parameters
from fourfold.training.learner import Learner
from fourfold.training.matches import Sample, Score, Seat, play_pairs
from fourfold.training.plans import PLANS, planned_move, replies
from fourfold.training.rounds import Experience
from tests.games import NAMES


def test_the_engines_integers_give_what_was_learned_and_in_a_mirror_too():
    variant, chance = read_rules("standard"), np.random.default_rng(1)
    learner = Learner(variant, first_parameters(variant, chance))
    states = state_rows([Game(variant, moves).state for moves in ("1", "2 3", "4")])
    learner.remember(Experience(states.reshape(3, -1), np.array([-0.6, 0.2, 0.8], np.float32)))
    learner.study(150_000, 0.5, chance)
    net = new_net(variant, learner.weights())
    for moves, movers_worth in {"1": 0.6, "7": 0.6, "2 3": 0.2, "6 5": 0.2, "4": -0.8}.items():
        score = net_score(variant.rules, net, Game(variant, moves).state)
        assert np.tanh(score / (2 * LOGIT)) == pytest.approx(movers_worth, abs=0.05)


def test_a_net_in_use_can_be_trained_on_without_loss():
    numbers = weights_for(read_rules("anti")).numbers
    assert np.array_equal(as_integers(as_floats(numbers)), numbers)


@pytest.mark.parametrize("name", ["anti", "rowtris", "five-in-a-row", "pop-ten"])
def test_a_shipped_net_beats_the_hand_written_evaluation(name):
    seats = Seat(weights_for(read_rules(name)), 300), Seat(None, 900)
    assert Score(play_pairs(name, *seats, range(12))).is_better


def test_a_lead_within_the_error_is_no_gain():
    assert not Score([1, 0] * 10 + [1]).is_better
    assert not Score([0.5] * 20).is_better
    assert Score([1, 0.5, 0.5, 0.75] * 5).is_better


def test_chances_follow_the_results_and_leave_room_for_draws():
    chance, samples = Random(1), []
    for _ in range(6000):
        estimate = chance.uniform(-1, 1)
        odds = 0.3 * (1 + estimate), 0.3 * (1 - estimate), 0.4
        samples.append(Sample([estimate], chance.choices([*Player, None], odds)[0]))
    chances = fitted_chances(samples)
    assert chances.at(0.5) == pytest.approx((0.45, 0.15), abs=0.04)
    assert list(chances.first) == sorted(chances.first)
    assert fitted_chances([Sample([], None)]).at(0.2) == (0.6, 0.4)


@pytest.mark.parametrize(
    ("rules", "moves", "plan", "answer"),
    [
        ("anti", "2", "mirror", "7"),
        ("five-in-a-row", "3", "on top", "3"),
        ("standard", "3", "partner column", "4"),
        ("spider", "a2", "half turn", "h7"),
        ("standard", "1 7 1 7 1", "mirror", "1"),  # a plan still blocks
    ],
)
def test_a_plans_answer(rules, moves, plan, answer):
    game = Game(rules, moves)
    assert planned_move(game, replies(game.variant, plan), Random(1)) == answer


@pytest.mark.parametrize("name", NAMES)
def test_every_plan_plays_every_game(name):
    for plan in PLANS:
        game, chance = Game(name), Random(1)
        answers = replies(game.variant, plan)
        while not game.outcome and len(game.moves) < 60:
            game.play(planned_move(game, answers, chance))
        assert len(game.moves) > 3
