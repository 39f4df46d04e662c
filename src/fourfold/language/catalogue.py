"""The languages, one gettext .po file each, found by looking and read when first needed.

The environment variable FOURFOLD_LANGUAGES names a further folder to look in.
"""

import gettext
import os
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fourfold.language.text import Message, Text, filled

if TYPE_CHECKING:
    from babel import messages

ENGLISH = "en"
SHIPPED = Path(__file__).parent / "catalogues"

_HEADER_LENGTH = 2000


class Language(NamedTuple):
    name: str  # its own name for itself
    by_model: bool = False  # translated by a model, and not checked by a person
    file: Path | None = None


class Catalogue:
    """One language's translations. A message that it lacks, or doubts, stays English."""

    def __init__(self, entries: "messages.Catalog") -> None:
        self.plural_rule = entries.plural_expr  # in C: the number of the form for a count `n`
        self._form_for = gettext.c2py(self.plural_rule)
        self.forms = {
            message_of(entry): forms
            for entry in entries
            if entry.id and all(forms := forms_of(entry)) and not entry.fuzzy
        }

    def translate(self, text: object) -> object:
        if not isinstance(text, Text):
            return text
        message, parts = text.message, text.parts
        count = parts["count"] if message.plural else 1
        assert isinstance(count, int)
        if forms := self.forms.get(message):
            frame = forms[self._form_for(count) if message.plural else 0]
        else:
            frame = message.english if count == 1 else message.plural
        said = filled(frame, {name: self.translate(part) for name, part in parts.items()})
        return text.finish(said) if text.finish else said


def translate(text: str, language: str) -> str:
    """Marked text in one of the `languages`. Any other string stays as it is."""
    return text if language == ENGLISH else str(catalogue_of(language).translate(text))


@cache
def languages() -> dict[str, Language]:
    """Each by its code, such as "nl" or "pt-BR". It reads only the files' headers."""
    found = {ENGLISH: Language("English")}
    for folder in filter(None, [SHIPPED, os.environ.get("FOURFOLD_LANGUAGES")]):
        for file in sorted(Path(folder).expanduser().glob("*.po")):
            with file.open(encoding="utf-8") as lines:
                header = dict(re.findall(r'"([\w-]+): (.*?)\\n"', lines.read(_HEADER_LENGTH)))
            code = file.stem.replace("_", "-")
            by_model = "model-translated" in header.get("Last-Translator", "").lower()
            found[code] = Language(header.get("Language-Team", code), by_model, file)
    return found


def read_language(typed: str) -> str | None:
    """The code of the language that serves a code or a name, such as "nl_BE" or "Deutsch"."""
    known = {language.name.lower(): code for code, language in languages().items()}
    known |= {code.lower().partition("-")[0]: code for code in languages()}
    known |= {code.lower(): code for code in languages()}
    tag = typed.strip().lower().replace("_", "-")
    return known.get(tag) or known.get(tag.partition("-")[0])


@cache
def catalogue_of(language: str) -> Catalogue:
    file = languages()[language].file
    assert file, "English has no catalogue"
    return Catalogue(read_entries(file))


def read_entries(file: Path) -> "messages.Catalog":
    from babel.messages.pofile import read_po  # a site that is read in English never needs it

    with file.open("rb") as lines:
        return read_po(lines, abort_invalid=True)


def message_of(entry: "messages.Message") -> Message:
    english, plural = (entry.id, "") if isinstance(entry.id, str) else entry.id
    return Message(english, plural, entry.context or "")


def forms_of(entry: "messages.Message") -> tuple[str, ...]:
    return (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or [""])
