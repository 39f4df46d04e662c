"""The options that a game may offer. Each reads what people type and gives its one spelling."""

import re
from dataclasses import dataclass
from typing import ClassVar

from fourfold.rules.errors import RulesError, quoted

SIDES = range(4, 13)
MAX_BITS = 128
LINES = range(3, 7)


@dataclass(frozen=True)
class Size:
    name: ClassVar[str] = "size"
    label: ClassVar[str] = "Board size"
    default: str

    def read(self, text: str) -> str:
        found = re.fullmatch(r"0*([0-9]{1,6}) *[x\u00d7*] *0*([0-9]{1,6})", text)
        if not found:
            raise RulesError(f"size {quoted(text)} is not WIDTHxHEIGHT, such as {self.default}")
        width, height = int(found[1]), int(found[2])
        if width not in SIDES or height not in SIDES:
            raise RulesError(
                f"size {width}x{height}: width and height run from {SIDES[0]} to {SIDES[-1]}"
            )
        if width * (height + 1) > MAX_BITS:
            raise RulesError(
                f"size {width}x{height} is too large: width x (height + 1) is at most {MAX_BITS}, "
                f"so a board {width} wide is at most {MAX_BITS // width - 1} high"
            )
        return f"{width}x{height}"

    def describe(self, value: str) -> str:
        return f"{value} board"


@dataclass(frozen=True)
class LineLength:
    name: ClassVar[str] = "line"
    label: ClassVar[str] = "Discs in a line"
    default: str = "4"

    def read(self, text: str) -> str:
        if text not in map(str, LINES):
            raise RulesError(f"line {quoted(text)}: a line runs from {LINES[0]} to {LINES[-1]}")
        return text

    def describe(self, value: str) -> str:
        return f"{value} in a row"


@dataclass(frozen=True)
class Choice:
    """`values` gives each value's label. The first is the default."""

    name: str
    label: str
    values: dict[str, str]

    @property
    def default(self) -> str:
        return next(iter(self.values))

    def read(self, text: str) -> str:
        if text not in self.values:
            raise RulesError(f"{self.name} is {' or '.join(self.values)}, not {quoted(text)}")
        return text

    def describe(self, value: str) -> str:
        phrases = self.label, self.values[value]
        return " ".join(phrase[:1].lower() + phrase[1:] for phrase in phrases)


Option = Size | LineLength | Choice
