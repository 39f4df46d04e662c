import numpy as np
import pytest

from fourfold import FourfoldError, Game, IllegalMoveError
from fourfold.envs import BatchEnv
from tests.games import NAMES


def follow(env, choose, plies):
    """Step the batch and a `Game` for each of its rows alike. Returns the outcomes."""
    encoding, step, outcomes = env.encoding, env.reset(), []
    games = [Game(encoding.variant) for _ in range(env.games)]
    for _ in range(plies):
        actions = [encoding.action(choose(game)) for game in games]
        step = env.step(actions)
        for row, game in enumerate(games):
            mover = game.turn
            game.play(encoding.move(actions[row]))
            winner = game.outcome and game.outcome.winner
            assert step.reward[row] == (0 if winner is None else 1 if winner is mover else -1)
            assert step.done[row] == bool(game.outcome)
            if game.outcome:
                outcomes.append(game.outcome)
                game = games[row] = Game(encoding.variant)
            assert step.turn[row] == game.state.turn
            assert np.array_equal(step.observation[row], encoding.observe(game))
            assert np.array_equal(step.action_mask[row], encoding.mask(game))
    return outcomes


# Every game but Standard, whose rules are Five in a Row's; that one with a full start and 128 bits.
@pytest.mark.parametrize(
    "rules",
    [
        *(name for name in NAMES if name not in ("standard", "five-in-a-row")),
        "five-in-a-row,sides=filled",
    ],
)
def test_a_batch_gives_the_same_results_as_game(rules):
    chance = np.random.default_rng(1)

    def at_random(game):
        return (moves := game.legal_moves())[chance.integers(len(moves))]

    assert follow(BatchEnv(rules, 4), at_random, 300)


@pytest.mark.parametrize(
    ("rules", "moves"), [("pop-out", "1 2 p1 p2"), ("rowtris", "1 2 3 4 5 6 7 8")]
)
def test_a_batch_draws_by_repetition_and_then_forgets(rules, moves):
    cycle = moves.split()
    outcomes = follow(
        BatchEnv(rules, 2), lambda game: cycle[len(game.moves) % len(cycle)], 4 * len(cycle)
    )
    assert [outcome.reason for outcome in outcomes] == ["repetition"] * 4


def test_a_batch_draws_after_a_thousand_plies():
    chance = np.random.default_rng(1)

    def never_ending(game):
        for index in chance.permutation(len(moves := game.legal_moves())):
            game.play(moves[index])
            quiet = game.outcome is None or game.outcome.reason == "move-limit"
            game.undo()
            if quiet:
                break
        return moves[index]

    outcomes = follow(BatchEnv("pop-out,size=7x6,line=6", 2), never_ending, 1000)
    assert "move-limit" in {outcome.reason for outcome in outcomes}


def test_steps_and_the_caller_leave_each_others_arrays_alone():
    env = BatchEnv("pop-out", 2)
    kept = env.step([0, 1])
    copies = [array.copy() for array in kept]
    env.step([2, 3]).action_mask[:] = 0
    env.step([2, 3])
    assert all(map(np.array_equal, kept, copies))


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([3, 7], IllegalMoveError, '"p1": action 7 is masked in game 1'),
        ([3, -1], FourfoldError, "from 0 to 14"),
        ([3, 15], FourfoldError, "from 0 to 14"),
        ([3], FourfoldError, "takes 2 whole numbers"),
        ([3.0, 1.0], FourfoldError, "float64"),
    ],
)
def test_a_bad_action_changes_no_game(actions, error, cause):
    env = BatchEnv("pop-out", 2)
    with pytest.raises(error, match=cause):
        env.step(actions)
    assert env.step(np.zeros(2, np.uint8)).observation[..., :2].sum() == 2


@pytest.mark.parametrize("games", [0, 2.5, None, 10**9])
def test_a_bad_size_is_refused(games):
    with pytest.raises(FourfoldError, match="games"):
        BatchEnv("pop-out", games)
