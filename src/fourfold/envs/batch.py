"""Thousands of games, stepped together on NumPy arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold.engine.compiled.states import state_rows
from fourfold.engine.limit import check_count
from fourfold.envs.encoding import Encoding, Planes
from fourfold.envs.stepping import Integers, step_all
from fourfold.rules.errors import FourfoldError, IllegalMoveError

MAX_GAMES = 1_000_000
_NO_ACTIONS = np.zeros(0, np.int64)


class Step(NamedTuple):
    """New arrays, with a row for each game. A game that is `done` has already begun again."""

    observation: Planes  # as the player to move sees it
    action_mask: Planes
    turn: Planes  # 0 where the first player is to move, else 1
    reward: NDArray[np.float32]  # for the player who has just moved: 1, -1 or 0
    done: NDArray[np.bool_]


class BatchEnv:
    """The caller plays both sides. Nothing here is random, so there is no seed."""

    def __init__(self, rules: str = "pop-out", games: int = 1024) -> None:
        check_count("games", games, MAX_GAMES)
        self.encoding = Encoding(rules)
        self.games = games
        self._move_indexes = np.array([move.bit.bit_length() - 1 for move in self.encoding.moves])
        self.reset()

    def __repr__(self) -> str:
        return f"BatchEnv({self.encoding.variant.full_name!r}, {self.games})"

    def reset(self) -> Step:
        """Put every game at its start."""
        self._states = state_rows([self.encoding.variant.start()]).repeat(self.games, axis=0)
        self._paths = self._states[:, np.newaxis].copy()
        self._plies = np.zeros(self.games, np.int64)
        return self._advance(_NO_ACTIONS)

    def step(self, actions: ArrayLike) -> Step:
        """Play one ply in every game; or, if any action is illegal, refuse and play none."""
        checked = self._checked(np.asarray(actions))
        room = self._paths.shape[1]
        if self.encoding.variant.repeats and self._plies.max() + 1 >= room:
            self._paths = np.pad(self._paths, ((0, 0), (0, room), (0, 0)))
        return self._advance(checked)

    def _checked(self, actions: NDArray[np.generic]) -> Integers:
        if actions.shape != (self.games,) or actions.dtype.kind not in "iu":
            raise FourfoldError(
                f"step takes {self.games} whole numbers, one a game, "
                f"not an array of {actions.dtype} with shape {actions.shape}"
            )
        numbers = actions.astype(np.int64)
        self.encoding.move(numbers.min())
        self.encoding.move(numbers.max())
        legal = self._masks[np.arange(self.games), numbers]
        if not legal.all():
            game = int(legal.argmin())
            move = self.encoding.move(numbers[game])
            raise IllegalMoveError(move, f"action {numbers[game]} is masked in game {game}")
        return numbers

    def _advance(self, actions: Integers) -> Step:
        encoding, variant, games = self.encoding, self.encoding.variant, self.games
        step = Step(
            np.zeros((games, *encoding.shape), np.int8),
            np.zeros((games, len(encoding.moves)), np.int8),
            np.zeros(games, np.int8),
            np.zeros(games, np.float32),
            np.zeros(games, np.bool_),
        )
        memos = step_all(
            variant.rules,
            variant.start(),
            variant.repeats,
            self._move_indexes,
            encoding.cells,
            self._states,
            self._paths,
            self._plies,
            actions,
            step.observation.reshape(games, len(encoding.cells), -1),
            *step[1:],
        )
        self._masks = step.action_mask.copy()  # the caller may write on theirs
        encoding.check_memo(memos)
        return step
