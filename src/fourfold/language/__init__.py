"""What players read, in their own language. docs/languages.md says how to write and translate it.

A message is marked with `t`, `tn` or `tc` where it is written, and stays English until whoever
shows it calls `translate`.
"""

from fourfold.language.catalogue import ENGLISH, languages, read_language, translate
from fourfold.language.text import (
    Text,
    all_of,
    capitalised,
    grouped,
    joined,
    one_of,
    recalled,
    sentence,
    t,
    tc,
    tn,
)

__all__ = [
    "ENGLISH",
    "Text",
    "all_of",
    "capitalised",
    "grouped",
    "joined",
    "languages",
    "one_of",
    "read_language",
    "recalled",
    "sentence",
    "t",
    "tc",
    "tn",
    "translate",
]
