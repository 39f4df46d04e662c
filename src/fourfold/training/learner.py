"""A net as it learns: its parameters, and the recent positions that it learns from."""

import numpy as np

from fourfold.engine.compiled.layers import Shorts
from fourfold.engine.compiled.states import ROW_LENGTH
from fourfold.engine.net.inputs import input_count, sight_of
from fourfold.engine.net.scoring import aligned
from fourfold.rules import Variant
from fourfold.training.descent import BATCH, as_integers, descend
from fourfold.training.lessons import list_inputs, symmetry_table
from fourfold.training.rounds import Experience
from fourfold.training.self_play import Floats

_MEMORY = 1_000_000  # positions
# Older positions were valued by a worse net, so it studies only the latest part of all it has met.
_RECENT_SHARE, _FEWEST_RECENT = 0.1, 100_000
_CHUNK = 8 * BATCH
_PEAK_RATE, _LAST_RATE = 4e-3, 3e-5
_WARM_UP = 100 * BATCH  # lessons, until Adam's averages can be trusted


class Learner:
    def __init__(self, variant: Variant, parameters: Floats) -> None:
        self._variant, self._sight = variant, sight_of(variant)
        self._symmetries = symmetry_table(variant)
        self.parameters = aligned(parameters)
        self._notes = aligned(np.zeros((3, *self.parameters.shape), np.float32))
        self._scratch = aligned(np.zeros_like(self.parameters[:3]))
        self._states = np.zeros((_MEMORY, ROW_LENGTH), np.int64)
        self._worths = np.zeros(_MEMORY, np.float32)
        self._inputs = np.empty(_CHUNK * input_count(self._sight.span), np.int16)
        self._remembered = self._lessons = 0

    def weights(self) -> Shorts:
        return as_integers(self.parameters)

    def remember(self, experience: Experience) -> int:
        """Keep these positions in place of the oldest, and return how many they are."""
        places = (self._remembered + np.arange(len(experience.worths))) % _MEMORY
        self._states[places], self._worths[places] = experience
        self._remembered += len(places)
        return len(places)

    def study(self, lessons: int, share_done: float, chance: np.random.Generator) -> float:
        """Learn from about so many positions, more gently toward the end. Returns the error."""
        errors, met = [], self._remembered
        recent = min(met, _MEMORY, _FEWEST_RECENT + int(_RECENT_SHARE * met))
        for start in range(0, lessons if met else 0, _CHUNK):
            count = min(_CHUNK, -(-(lessons - start) // BATCH) * BATCH)
            picks = chance.integers(met - recent, met, size=count) % _MEMORY
            states, ends = self._states.take(picks, axis=0), np.empty(count, np.int64)
            images = chance.integers(len(self._symmetries), size=count)
            rules, inputs = self._variant.rules, self._inputs
            list_inputs(rules, self._sight, states, self._symmetries, images, inputs, ends)
            turns = states[:, -1] & 1
            targets = (0.5 + (0.5 - turns) * self._worths[picks]).astype(np.float32)
            self._lessons += count
            rate = _PEAK_RATE + (_LAST_RATE - _PEAK_RATE) * share_done
            rate *= min(1, self._lessons / _WARM_UP)
            errors.append(
                descend(
                    self.parameters, self._notes, self._scratch, inputs, ends, turns, targets, rate
                )
            )
        return float(np.sqrt(np.mean(errors or [0])))
