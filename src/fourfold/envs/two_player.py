"""Any game as a PettingZoo environment, in which the agents take turns (AEC)."""

from copy import deepcopy
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from fourfold.envs.episode import METADATA, Episode
from fourfold.game import Game
from fourfold.rules import Player

SIDES = {"player_0": Player.FIRST, "player_1": Player.SECOND}
_AGENTS = {side: agent for agent, side in SIDES.items()}


class TwoPlayerEnv(AECEnv):  # type: ignore[misc]
    """`player_0` is the first player. A turn of several plies selects one agent several times."""

    metadata = METADATA | {"name": "fourfold_v0", "is_parallelizable": False}

    def __init__(
        self, rules: str = "pop-out", render_mode: str | None = None, *, start: str | None = None
    ) -> None:
        super().__init__()
        self._episode = episode = Episode(rules, render_mode, start)
        self.encoding = episode.encoding
        self.render_mode = render_mode
        self.possible_agents = list(SIDES)
        self.action_spaces = {agent: episode.action_space() for agent in SIDES}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episode.board_space(),
                action_mask=spaces.Box(0, 1, (len(self.encoding.moves),), np.int8),
            )
            for agent in SIDES
        }

    def __copy__(self) -> Self:
        """A copy plays on by itself."""
        return deepcopy(self)

    @property
    def game(self) -> Game:
        """A copy of the game so far."""
        return self._episode.game.copy()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The games have no chance in them, so a seed only seeds the action spaces' samples."""
        if seed is not None:
            for offset, space in enumerate(self.action_spaces.values()):
                space.seed(int(seed) + offset)
        self._episode.restart(options)
        self.agents = list(SIDES)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self.truncations = dict.fromkeys(SIDES, False)
        self._skip_agent_selection = None
        self._update()

    def observe(self, agent: str) -> dict[str, Any]:
        return {
            "observation": self.encoding.observe(self._episode.game, SIDES[agent]),
            "action_mask": self._episode.mask(SIDES[agent]),
        }

    def step(self, action: object) -> None:
        if self._episode.outcome and self.agents:
            self._was_dead_step(action)
            return
        self._episode.act(action)
        self._update()
        self._accumulate_rewards()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _update(self) -> None:
        episode = self._episode
        self.rewards = {agent: episode.reward(side) for agent, side in SIDES.items()}
        self.terminations = dict.fromkeys(SIDES, episode.outcome is not None)
        self.infos = {agent: episode.info() for agent in SIDES}
        self.agent_selection = _AGENTS[episode.game.turn or Player.FIRST]
        episode.show()
