"""A pseudo-language: English with no plain letter left, and a third longer.

Whatever still has plain letters was not marked for translation.
"""

import re
from copy import deepcopy
from functools import cache
from string import ascii_letters

import pytest

from fourfold.language.catalogue import catalogue_of, languages
from fourfold.language.extraction import extract
from fourfold.language.upkeep import begun, updated, written

CODE = "eo"  # a real code, so that dates can be written in it
_ACCENTS = str.maketrans(ascii_letters, "áƀçđéƒğĥíĵķłмñóþφŕšţúνŵχýžÁБÇĐÉΦĞĤÍĴĶŁМÑÓÞΘŔŠŢÚЛŴΧÝŽ")
_GROWTH = 1 / 3

template = cache(extract)


def pseudo(english):
    def word(found):
        if found[0].startswith("{"):
            return found[0]
        return (found[0] + "i" * round(_GROWTH * len(found[0]))).translate(_ACCENTS)

    return re.sub(r"\{\w+\}|[A-Za-z]+", word, english)


def pseudo_catalogue():
    entries = updated(begun(CODE), deepcopy(template()))  # Babel would share the entries
    entries.last_translator = "model-translated"
    for entry in entries:
        if entry.id:
            entry.string = tuple(map(pseudo, entry.id)) if entry.pluralizable else pseudo(entry.id)
    return entries


def write_pseudo(folder):
    """Returns the environment in which Fourfold has it."""
    (folder / f"{CODE}.po").write_text(written(pseudo_catalogue()), encoding="utf-8")
    return {"FOURFOLD_LANGUAGES": str(folder)}


def plain_words(text, known=()):
    """The words with no accent, except notation such as "bomb4" and those that are `known`."""
    found = re.findall(r"(?<![\w=-])[A-Za-z]{2,}(?![\w=-])", text)
    return sorted(set(found) - {"Fourfold", *known})


@pytest.fixture(scope="module")
def pseudo_folder(tmp_path_factory):
    """Gives this process the pseudo-language. A conftest.py must import it."""
    made = tmp_path_factory.mktemp("languages")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in write_pseudo(made).items():
            patch.setenv(name, value)
        languages.cache_clear()
        yield made
    languages.cache_clear()
    catalogue_of.cache_clear()
