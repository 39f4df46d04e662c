"""What the PettingZoo and Gymnasium environments share: one game, its rewards and its pictures."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fourfold.envs.encoding import BARRED, OTHER, OWN, Encoding
from fourfold.game import Game, playable
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError, quoted

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}

_CELL_PIXELS = 40
_FRAME, _HOLE = (31, 78, 178), (245, 243, 238)
_COLOURS = {BARRED: (170, 175, 190), OWN: (214, 48, 49), OTHER: (250, 200, 40)}


class Episode:
    """An action that the mask forbids loses the game, as agents that ignore masks expect."""

    def __init__(self, rules: str, render_mode: str | None, start: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise FourfoldError(
                f"render_mode is ansi, human or rgb_array, not {quoted(render_mode)}"
            )
        self.encoding = Encoding(rules)
        self._render_mode = render_mode
        self._start = start
        self.game = playable(Game(self.encoding.variant, start=start))
        self._forfeit: Outcome | None = None
        self._begun = False

    def restart(self, options: dict[str, Any] | None) -> None:
        """Begin again, at the option "start" if there is one."""
        start = (options or {}).get("start", self._start)
        self.game = playable(Game(self.encoding.variant, start=start))
        self._forfeit, self._begun = None, True

    @property
    def outcome(self) -> Outcome | None:
        return self._forfeit or self.game.outcome

    def board_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 1, self.encoding.shape, np.int8)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.encoding.moves))

    def act(self, action: object) -> None:
        mover = self.game.turn
        if mover is None or self._forfeit or not self._begun:
            raise FourfoldError(
                f"the game {'is over' if self._begun else 'has not begun'}; call reset"
            )
        move = self.encoding.move(action)
        if move in self.game.legal_moves():
            self.game.play(move)
        else:
            self._forfeit = Outcome(mover.opponent, "illegal-move")

    def mask(self, player: Player) -> NDArray[np.int8]:
        if self._forfeit or self.game.turn is not player:
            return np.zeros(len(self.encoding.moves), np.int8)
        return self.encoding.mask(self.game)

    def reward(self, player: Player) -> float:
        winner = self.outcome and self.outcome.winner
        return 0.0 if winner is None else 1.0 if winner is player else -1.0

    def info(self) -> dict[str, Any]:
        return {"reason": self.outcome.reason} if self.outcome else {}

    def show(self) -> None:
        """In the mode "human", every change is printed unasked."""
        if self._render_mode == "human":
            print(self.game, end="\n\n")

    def render(self) -> Any:
        self.show()
        if self._render_mode == "rgb_array":
            return self._pixels()
        return str(self.game) if self._render_mode == "ansi" else None

    def _pixels(self) -> NDArray[np.uint8]:
        planes = self.encoding.observe(self.game, Player.FIRST)
        colours = np.full((*planes.shape[:2], 3), _HOLE, np.uint8)
        for plane, colour in _COLOURS.items():
            colours[planes[..., plane] == 1] = colour
        across = np.linspace(-1, 1, _CELL_PIXELS)
        in_disc = np.tile(np.hypot(across, across[:, np.newaxis]) < 0.84, planes.shape[:2])
        pixels = colours.repeat(_CELL_PIXELS, axis=0).repeat(_CELL_PIXELS, axis=1)
        pixels[~in_disc] = _FRAME
        layer = self.encoding.variant.geometry.height * _CELL_PIXELS
        pixels[layer::layer] = _HOLE  # a rule between the layers of a cube
        return pixels
