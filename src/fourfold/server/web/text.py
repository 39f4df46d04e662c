"""What people write: names and chat. It is kept as typed, and pages show it as text."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from fourfold.language import t
from fourfold.server import limits

# Embeddings, overrides and isolates would reorder the words around them.
_DIRECTION_CONTROLS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}


def one_line(text: str) -> str:
    """The text on one line, without direction overrides. Control characters are refused."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise ValueError(
                t("the character {code} cannot be shown", code=f"U+{ord(character):04X}")
            )
    text = text.translate(dict.fromkeys(_DIRECTION_CONTROLS)).strip()
    return text if any(unicodedata.category(c) not in ("Cf", "Zs") for c in text) else ""


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError(t("there is nothing to send"))
    return text


Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(one_line)]
ChatText = Annotated[
    str,
    Field(min_length=1, max_length=limits.CHAT_LENGTH),
    AfterValidator(one_line),
    AfterValidator(_not_blank),
]
