"""What a game remembers beside its discs and the turn, as a position's NAME=VALUE words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from fourfold.language import t, tc
from fourfold.rules.geometry import Geometry
from fourfold.rules.state import State


@dataclass(frozen=True)
class Remembered:
    """One fact that a state holds, with all that a form needs to ask for it.

    `values` gives each value's label, and the first is the default. `bits` gives what each value
    sets in the state's `field`; the default sets nothing.
    """

    name: str
    label: str
    values: dict[str, str]
    field: Literal["memo", "barred"]
    bits: dict[str, int]

    @staticmethod
    def in_memo(name: str, label: str, values: dict[str, str], shift: int = 0) -> "Remembered":
        """A value's place in `values` is the number that `memo` holds from bit `shift` up."""
        bits = {value: place << shift for place, value in enumerate(values)}
        return Remembered(name, label, values, "memo", bits)

    @staticmethod
    def column(name: str, label: str, geometry: Geometry) -> "Remembered":
        """The one column whose foot is in `barred`, if any."""
        feet = {str(x + 1): 1 << geometry.at(x, 0) for x in range(geometry.width)}
        values: dict[str, str] = {
            "none": tc("no column", "None"),
            **{n: t("Column {column}", column=n) for n in feet},
        }
        return Remembered(name, label, values, "barred", {"none": 0} | feet)

    @property
    def default(self) -> str:
        return next(iter(self.values))

    @property
    def mask(self) -> int:
        return union(self.bits.values())

    def of(self, state: State) -> str:
        """The value that a state holds."""
        held = getattr(state, self.field) & self.mask
        return next(value for value, bits in self.bits.items() if bits == held)

    def set(self, state: State, value: str) -> State:
        """The state with this value."""
        bits = getattr(state, self.field) & ~self.mask | self.bits[value]
        return state.with_memo(bits) if self.field == "memo" else state.with_barred(bits)


def union(masks: Iterable[int]) -> int:
    whole = 0
    for mask in masks:
        whole |= mask
    return whole
