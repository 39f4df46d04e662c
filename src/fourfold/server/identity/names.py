"""Which names a profile may take, and which names look the same."""

import re
import unicodedata

from precis_i18n import get_profile

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.refusals import RefusedError

_NICKNAME = get_profile("NicknameCasePreserved")
_SEPARATORS = " _-.'"
_SHORTEST = 2

# Each letter that others pass for, in either case, with those others in lower case.
_LOOK_ALIKES = {
    "a": "\N{CYRILLIC SMALL LETTER A}\N{GREEK SMALL LETTER ALPHA}\N{LATIN SMALL LETTER ALPHA}",
    "b": "\u0432\u044c\u03b2",
    "c": "\u0441",
    "d": "\u0501",
    "e": "\u0435\u03b5",
    "g": "\u0261",
    "h": "\u043d\u04bb\u03b7",
    "j": "\u0458\u03f3",
    "k": "\u043a\u03ba",
    "l": "1i\u0131\u0269\u01c0\u0456\u04cf\u03b9",
    "m": "\u043c\u03bc",
    "n": "\u03bd",
    "o": "0\u043e\u03bf",
    "p": "\u0440\u03c1",
    "q": "\u051b",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "v": "\u0475",
    "w": "\u051d",
    "x": "\u0445\u03c7",
    "y": "\u0443\u04af\u03c5",
    "z": "\u03b6",
}
_PLAIN = {ord(other): letter for letter, others in _LOOK_ALIKES.items() for other in others}
_LATIN_WITH = re.compile(r"LATIN (?:SMALL LETTER|LETTER SMALL CAPITAL) ([A-Z])\b(?: WITH .*)?")
_ALPHABETS = {"LATIN", "GREEK", "CYRILLIC", "ARMENIAN"}  # a name keeps to one of these
_DISGUISES = {"CHEROKEE", "LISU", "COPTIC", "MODIFIER"}  # whole words pass for Latin in these

_COMPUTERS = "computer fourfold ordinateur ordenador computador"
_RESERVED = "easy medium hard best admin administrator moderator host guest you red yellow bot"


def read_name(text: str) -> str:
    """The name as it will be shown. Raises RefusedError, with the cause."""
    try:
        name: str = _NICKNAME.enforce(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    except UnicodeError:
        raise _bad(t("A name needs letters, and cannot hold invisible characters.")) from None
    if not _SHORTEST <= len(name) <= limits.NAME_LENGTH:
        raise _bad(
            t("A name has {least} to {most} characters.", least=_SHORTEST, most=limits.NAME_LENGTH)
        )
    if not name[0].isalnum() or not all(map(_may_be_in_a_name, name)):
        raise _bad(
            t(
                "A name begins with a letter or a digit, and has only those, spaces and _ - . ' "
                "in it."
            )
        )
    scripts = {unicodedata.name(c, "?").split()[0] for c in name if c.isalpha()}
    if len(scripts & _ALPHABETS) > 1 or scripts & _DISGUISES:
        raise _bad(t("That name mixes alphabets, or uses one that could pass for another."))
    shape, computers = skeleton(name), tuple(map(skeleton, _COMPUTERS.split()))
    reserved = shape in map(skeleton, _RESERVED.split())
    if reserved or shape.removeprefix("the").startswith(computers):
        raise RefusedError("name-taken", t("That name could be taken for the site's own."))
    return name


def skeleton(name: str) -> str:
    """What a name has in common with all that look like it: "Bill", "B1LL" and "b_ill" are one."""
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", name).casefold())
    kept = (_bare(c) for c in letters if _may_be_in_a_name(c) and not _is_ornament(c))
    return "".join(kept).translate(_PLAIN).replace("rn", "m").replace("vv", "w")


def _may_be_in_a_name(character: str) -> bool:
    kind = unicodedata.category(character)
    return character in _SEPARATORS or kind[0] in "LM" or kind == "Nd"


def _is_ornament(character: str) -> bool:
    """A separator or an accent. The vowel signs of other scripts are letters in their own right."""
    return character in _SEPARATORS or unicodedata.name(character, "").startswith("COMBINING")


def _bare(character: str) -> str:
    """A Latin letter without its stroke or hook, which normalising leaves on."""
    found = _LATIN_WITH.fullmatch(unicodedata.name(character, ""))
    return found[1].lower() if found else character


def _bad(reason: str) -> RefusedError:
    return RefusedError("invalid", reason)
