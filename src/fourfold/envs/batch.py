"""Thousands of games, stepped together on NumPy arrays."""

from collections.abc import Iterable
from copy import deepcopy
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold.engine.compiled.states import state_rows
from fourfold.engine.limit import check_count
from fourfold.envs.encoding import Encoding, Planes
from fourfold.envs.stepping import Integers, step_all
from fourfold.game import Game, playable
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
    """The caller plays both sides. Nothing here is random, so there is no seed.

    Where a method takes `games`, those are the games' indexes, or a mask over all of them; by
    default it is all. The Step that it returns has a row for each, in that order.
    """

    def __init__(
        self, rules: str = "pop-out", games: int = 1024, *, start: str | None = None
    ) -> None:
        check_count("games", games, MAX_GAMES)
        self.encoding = Encoding(rules)
        self.games = games
        self._start = playable(Game(self.encoding.variant, start=start))
        self._move_indexes = np.array([move.bit.bit_length() - 1 for move in self.encoding.moves])
        self._states = state_rows([self._start.state]).repeat(games, axis=0)
        self._paths = self._states[:, np.newaxis].copy()
        self._plies = np.zeros(games, np.int64)
        self._masks = np.zeros((games, len(self.encoding.moves)), np.int8)
        self.observe()

    def __repr__(self) -> str:
        start = f", start={self._start.start!r}" if self._start.start else ""
        return f"BatchEnv({self.encoding.variant.full_name!r}, {self.games}{start})"

    def copy(self) -> Self:
        """All the games, in an environment that shares nothing with this one."""
        return deepcopy(self)

    __copy__ = copy

    def observe(self, games: ArrayLike | None = None) -> Step:
        """Look at games, and change nothing."""
        return self._advance(self._chosen(games, once=False), _NO_ACTIONS)

    def reset(self, games: ArrayLike | None = None) -> Step:
        """Put games at the start."""
        chosen = self._chosen(games)
        self._states[chosen] = self._paths[chosen, 0] = state_rows([self._start.state])
        self._plies[chosen] = 0
        return self._advance(chosen, _NO_ACTIONS)

    def load(self, positions: Iterable[Game | str], games: ArrayLike | None = None) -> Step:
        """Put a position into each game. A `Game` brings its history, which repetition needs."""
        if isinstance(positions, str | Game):
            raise FourfoldError("load takes a list of positions, one a game")
        chosen, variant = self._chosen(games), self.encoding.variant
        given = [p if isinstance(p, Game) else Game(variant, start=p) for p in positions]
        if len(given) != len(chosen):
            raise FourfoldError(f"load takes {len(chosen)} positions, one a game, not {len(given)}")
        for game in given:
            self.encoding.check_game(playable(game))
        self._make_room(max((len(game.moves) for game in given), default=0))
        for index, game in zip(chosen, given, strict=True):
            path = state_rows(game.states if variant.repeats else [game.state])
            self._states[index], self._plies[index] = path[-1], len(game.moves)
            self._paths[index, : len(path)] = path
        return self._advance(chosen, _NO_ACTIONS)

    def copy_games(self, sources: ArrayLike, games: ArrayLike | None = None) -> Step:
        """Make each game a copy of its source, with the history. A source may serve several."""
        originals, chosen = self._chosen(sources, once=False), self._chosen(games)
        if len(originals) != len(chosen):
            raise FourfoldError(f"give {len(chosen)} sources, one a game, not {len(originals)}")
        for array in (self._states, self._paths, self._plies):
            array[chosen] = array[originals]
        return self._advance(chosen, _NO_ACTIONS)

    def step(self, actions: ArrayLike, games: ArrayLike | None = None) -> Step:
        """Play one ply in each game; or, if any action is illegal, refuse and play none."""
        chosen = self._chosen(games)
        checked = self._checked(np.asarray(actions), chosen)
        self._make_room(int(self._plies.max()) + 1)
        return self._advance(chosen, checked)

    def _make_room(self, plies: int) -> None:
        room = self._paths.shape[1]
        if self.encoding.variant.repeats and plies >= room:
            self._paths = np.pad(self._paths, ((0, 0), (0, max(room, plies + 1 - room)), (0, 0)))

    def _chosen(self, games: ArrayLike | None, once: bool = True) -> Integers:
        """Compiled code checks no index, so all are checked here."""
        if games is None:
            return np.arange(self.games, dtype=np.int64)
        given = np.asarray(games)
        if given.dtype.kind == "b" and given.shape == (self.games,):
            return np.flatnonzero(given).astype(np.int64)
        if given.ndim != 1 or (
            given.size
            and (given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= self.games)
        ):
            raise FourfoldError(
                f"games are a list of indexes from 0 to {self.games - 1}, or a mask of them all"
            )
        if once and len(np.unique(given)) < len(given):
            raise FourfoldError("a game is chosen twice")
        return given.astype(np.int64)

    def _checked(self, actions: NDArray[np.generic], chosen: Integers) -> Integers:
        if actions.shape != chosen.shape or (actions.size and actions.dtype.kind not in "iu"):
            raise FourfoldError(
                f"step takes {len(chosen)} whole numbers, one a game, "
                f"not an array of {actions.dtype} with shape {actions.shape}"
            )
        numbers = actions.astype(np.int64)
        self.encoding.move(numbers.min(initial=0))
        self.encoding.move(numbers.max(initial=0))
        legal = self._masks[chosen, numbers]
        if not legal.all():
            row = int(legal.argmin())
            move = self.encoding.move(numbers[row])
            raise IllegalMoveError(move, f"action {numbers[row]} is masked in game {chosen[row]}")
        return numbers

    def _advance(self, chosen: Integers, actions: Integers) -> Step:
        encoding, variant, rows = self.encoding, self.encoding.variant, len(chosen)
        step = Step(
            np.zeros((rows, *encoding.shape), np.int8),
            np.zeros((rows, len(encoding.moves)), np.int8),
            np.zeros(rows, np.int8),
            np.zeros(rows, np.float32),
            np.zeros(rows, np.bool_),
        )
        memos = step_all(
            variant.rules,
            self._start.state,
            variant.repeats,
            self._move_indexes,
            encoding.cells,
            self._states,
            self._paths,
            self._plies,
            chosen,
            actions,
            step.observation.reshape(rows, len(encoding.cells), encoding.shape[2]),
            *step[1:],
        )
        self._masks[chosen] = step.action_mask
        encoding.check_memo(memos)
        return step
