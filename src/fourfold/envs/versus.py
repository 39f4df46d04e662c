"""Any game as a Gymnasium environment, against the computer or an agent of your own."""

from copy import deepcopy
from typing import Any, Self

import gymnasium
import numpy as np
from numpy.typing import NDArray

from fourfold.envs.encoding import Planes
from fourfold.envs.episode import METADATA, Episode
from fourfold.envs.opponents import Agent, Opponent
from fourfold.game import Game
from fourfold.rules import Player
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.rules.outcome import PLAYERS


class VersusEnv(gymnasium.Env[Planes, np.int64]):
    """A step is one ply of the agent's, then the opponent's until the agent is to move.

    `opponent` is a built-in player's name, or a function that takes a `Game` and returns a move.
    """

    metadata = METADATA

    def __init__(
        self,
        rules: str = "pop-out",
        opponent: str | Agent = "easy",
        side: str = "first",
        render_mode: str | None = None,
        *,
        start: str | None = None,
    ) -> None:
        if side not in (*PLAYERS, "random"):
            raise FourfoldError(f"side is first, second or random, not {quoted(side)}")
        self._episode = Episode(rules, render_mode, start)
        self._opponent = opponent if callable(opponent) else Opponent(opponent)
        self._over_at_reset = False
        self._sides = PLAYERS if side == "random" else (Player(side),)
        self.side = self._sides[0]
        self.encoding = self._episode.encoding
        self.render_mode = render_mode
        self.observation_space = self._episode.board_space()
        self.action_space = self._episode.action_space()

    def __copy__(self) -> Self:
        """A copy plays on by itself."""
        return deepcopy(self)

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._episode.game.copy()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        super().reset(seed=seed)
        self.side = self._sides[self.np_random.integers(len(self._sides))]
        self._episode.restart(options)
        observation, info = self._await_turn()
        self._over_at_reset = self._episode.outcome is not None
        return observation, info

    def step(self, action: object) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        episode = self._episode
        if not self._over_at_reset:  # a reset can't report an end, so the first step does
            episode.act(action)
        self._over_at_reset = False
        observation, info = self._await_turn()
        return observation, episode.reward(self.side), episode.outcome is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners look for."""
        return self._episode.mask(self.side).astype(np.bool_)

    def render(self) -> Any:
        return self._episode.render()

    def _await_turn(self) -> tuple[Planes, dict[str, Any]]:
        episode, game = self._episode, self._episode.game
        while episode.outcome is None and game.turn is not self.side:
            if isinstance(self._opponent, Opponent):
                game.play(self._opponent(game, int(self.np_random.integers(1 << 31))))
            else:
                game.play(self._opponent(game.copy()))
        episode.show()
        info = episode.info() | {"action_mask": episode.mask(self.side)}
        return self.encoding.observe(game, self.side), info


gymnasium.register("Fourfold-v0", entry_point=f"{__name__}:VersusEnv")
