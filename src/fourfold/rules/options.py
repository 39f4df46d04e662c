"""The options that a game may offer. Each reads what people type and gives its one spelling."""

import re
from dataclasses import dataclass
from typing import ClassVar

from fourfold.language import one_of, t
from fourfold.rules.errors import RulesError, quoted

SIDES = range(4, 13)
MAX_BITS = 128
LINES = range(3, 7)


@dataclass(frozen=True)
class Size:
    name: ClassVar[str] = "size"
    label: ClassVar[str] = t("Board size")
    default: str

    def read(self, text: str) -> str:
        found = re.fullmatch(r"0*([0-9]{1,6}) *[x\u00d7*] *0*([0-9]{1,6})", text)
        if not found:
            raise RulesError(
                t(
                    "size {text} is not WIDTHxHEIGHT, such as {example}",
                    text=quoted(text),
                    example=self.default,
                )
            )
        width, height = int(found[1]), int(found[2])
        if width not in SIDES or height not in SIDES:
            raise RulesError(
                t(
                    "size {size}: width and height run from {least} to {most}",
                    size=f"{width}x{height}",
                    least=SIDES[0],
                    most=SIDES[-1],
                )
            )
        if width * (height + 1) > MAX_BITS:
            raise RulesError(
                t(
                    "size {width}x{height} is too large: width x (height + 1) is at most {most}, "
                    "so a board {width} wide is at most {tallest} high",
                    width=width,
                    height=height,
                    most=MAX_BITS,
                    tallest=MAX_BITS // width - 1,
                )
            )
        return f"{width}x{height}"

    def describe(self, value: str) -> str:
        return t("{size} board", size=value)


@dataclass(frozen=True)
class LineLength:
    name: ClassVar[str] = "line"
    label: ClassVar[str] = t("Discs in a line")
    default: str = "4"

    def read(self, text: str) -> str:
        if text not in map(str, LINES):
            raise RulesError(
                t(
                    "line {text}: a line runs from {least} to {most}",
                    text=quoted(text),
                    least=LINES[0],
                    most=LINES[-1],
                )
            )
        return text

    def describe(self, value: str) -> str:
        return t("{line} in a row", line=value)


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
            raise RulesError(
                t(
                    "{name} is {values}, not {value}",
                    name=self.name,
                    values=one_of(self.values),
                    value=quoted(text),
                )
            )
        return text

    def describe(self, value: str) -> str:
        label, choice = phrases = self.label, self.values[value]
        english = " ".join(phrase[:1].lower() + phrase[1:] for phrase in phrases)
        return t("{option}: {choice}", option=label, choice=choice).worded(english)


Option = Size | LineLength | Choice
