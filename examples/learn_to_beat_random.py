"""A small neural network learns to beat random play, by REINFORCE on the batched environment.

python examples/learn_to_beat_random.py [RULES]
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.envs import BatchEnv

Array = NDArray[Any]
GAMES, PLIES, HIDDEN, DISCOUNT, RATE = 256, 32, 64, 0.9, 0.5
chance = np.random.default_rng(1)


def sample(scores: Array, mask: Array) -> Array:
    """One legal action a game, each as likely as the softmax of its score."""
    return np.asarray(np.where(mask, scores + chance.gumbel(size=mask.shape), -np.inf).argmax(1))


class Policy:
    def __init__(self, inputs: int, actions: int) -> None:
        self.inner = chance.normal(0, inputs**-0.5, (inputs, HIDDEN))
        self.outer = np.zeros((HIDDEN, actions))

    def scores(self, seen: Array) -> Array:
        return np.asarray(np.tanh(seen @ self.inner) @ self.outer)

    def learn(self, seen: Array, mask: Array, actions: Array, returns: Array) -> None:
        """Make each action likelier by how much better than average its game went."""
        hidden = np.tanh(seen @ self.inner)
        odds = np.exp(hidden @ self.outer) * mask
        push = np.eye(mask.shape[1])[actions] - odds / odds.sum(1, keepdims=True)
        push *= ((returns - returns.mean()) / (returns.std() + 1e-9) / len(returns))[:, None]
        self.inner += RATE * seen.T @ (push @ self.outer.T * (1 - hidden**2))
        self.outer += RATE * hidden.T @ push


def train(rules: str, rounds: int = 20) -> None:
    env = BatchEnv(rules, GAMES)
    step, side = env.reset(), np.arange(GAMES) % 2  # the learner moves first in half the games
    policy = Policy(step.observation[0].size, step.action_mask.shape[1])
    for number in range(rounds + 1):
        plies = []
        for _ in range(PLIES):
            seen, mask = step.observation.reshape(GAMES, -1), step.action_mask
            mine = step.turn == side
            actions = sample(policy.scores(seen) * mine[:, None], mask)  # the opponent scores 0
            step = env.step(actions)
            plies.append(
                (seen, mask, actions, mine, np.where(mine, 1, -1) * step.reward, step.done)
            )
        seen, mask, actions, mine, rewards, done = map(np.array, zip(*plies, strict=True))
        returns = rewards.copy()
        for ply in reversed(range(PLIES - 1)):
            returns[ply] += DISCOUNT * returns[ply + 1] * ~done[ply]
        policy.learn(seen[mine], mask[mine], actions[mine], returns[mine])
        if number % 5 == 0:
            print(f"round {number}: wins {(rewards > 0).sum() / max(done.sum(), 1):.0%}")


if __name__ == "__main__":
    train(sys.argv[1] if sys.argv[1:] else "pop-out")
