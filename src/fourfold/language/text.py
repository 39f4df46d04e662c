"""English text that knows how it was put together, so that it can be translated later."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

PART = re.compile(r"\{(\w+)\}")


class Message(NamedTuple):
    """An entry of a catalogue: its English, with a `{name}` for each part."""

    english: str
    plural: str = ""
    context: str = ""


class Text(str):
    """It is its English, and prints, compares and pickles as that.

    What Python's own string operations make of it is a plain string, which is never translated.
    """

    message: Message
    parts: Mapping[str, object]
    finish: Callable[[str], str] | None = None  # applied last, in any language

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be translated

    def given(self, **parts: object) -> "Text":
        """The whole message, with more of its parts."""
        return _text(self.message, {**self.parts, **parts})

    def worded(self, english: str) -> "Text":
        """Text that is translated as this is, but reads differently in English."""
        text = Text(english)
        vars(text).update(vars(self))
        return text


def t(message: str, /, **parts: object) -> Text:
    """Marks a message: `t("{player} wins", player=name)`. A part may be such text itself."""
    return _text(Message(message), parts) if parts else recalled(message)


def tn(one: str, many: str, count: int, /, **parts: object) -> Text:
    """Marks a message that depends on a number, which is its part `{count}`."""
    return _text(Message(one, many), {**parts, "count": count})


def tc(context: str, message: str, /, **parts: object) -> Text:
    """Marks a message that is unclear alone, or that has other meanings elsewhere."""
    return _text(Message(message, context=context), parts)


@lru_cache(maxsize=1024)
def recalled(english: str) -> Text:
    """A message without parts, which is marked elsewhere and was kept as a plain string."""
    return _text(Message(english), {})


def joined(texts: Iterable[str], between: str = " ") -> Text:
    """Sentences or items, one after another. Empty ones are left out."""
    parts = {str(place): text for place, text in enumerate(texts) if text}
    frame = "{between}".join(f"{{{place}}}" for place in parts)
    return _text(Message(frame), {**parts, "between": between})


def all_of(items: Iterable[str]) -> str:
    """A list such as "a1, b1 and c1"."""
    *most, last = items
    return tc("a list", "{most} and {last}", most=joined(most, ", "), last=last) if most else last


def one_of(items: Iterable[str]) -> str:
    """A list such as "3 or 4 or 5"."""
    *most, last = items
    return tc("a list", "{most} or {last}", most=one_of(most), last=last) if most else last


def grouped(number: int) -> Text:
    """A large number, such as "50,000"."""
    return joined(f"{number:,}".split(","), tc("between thousands, as in 50,000", ","))


def sentence(text: str) -> Text:
    """The text with a capital at its start, and a full stop at its end."""
    return _finished(text, _as_sentence)


def capitalised(text: str) -> Text:
    return _finished(text, _with_capital)


def filled(message: str, parts: Mapping[str, object]) -> str:
    """A name that has no part stays as it is written."""
    if not parts:
        return message
    return PART.sub(lambda name: str(parts.get(name[1], name[0])), message)


def _text(message: Message, parts: Mapping[str, object]) -> Text:
    is_plural = message.plural and parts["count"] != 1
    text = Text(filled(message.plural if is_plural else message.english, parts))
    text.message, text.parts = message, parts
    return text


def _finished(text: str, finish: Callable[[str], str]) -> Text:
    finished = joined([text]).worded(finish(text))
    finished.finish = finish
    return finished


def _with_capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _as_sentence(text: str) -> str:
    return _with_capital(text) + ("" if text.endswith((".", "?")) else ".")
