"""The four characters that invite a friend, and the five that lead into a tournament."""

import re
import secrets

from fourfold.notation.text import plain

LENGTH = 4
TOURNAMENT_LENGTH = 5  # so that the kinds never clash; it also stays open for longer
# No vowels, so hardly any words, and only one of each set of look-alikes.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ3479"

_LOOK_ALIKES = str.maketrans("2568U", "ZSGBV")
_AS_LETTERS = str.maketrans("3479V", "EATGU")
_OFFENSIVE = re.compile(
    "F[AU]?[CKQX]|FA?G|FGT|PHU?[CKQ]|CU?NT|KU?NT|CUM|[CD]CK|DK[ES]|SHA?T|SHAG|TWA?T|WA?NK|BT?CH"
    "|ASS|ARS|SE?X|XXX|RAPE|PRN|PSS|TTS|JZZ|SUCK|N[AE]?GG|NE?GR|NAZ|KKK|JEW|JAP|SPA?[CZ]|TA?RD"
    "|WTF|STF|GTF|KMS|HH|SS"
)


def new_code(length: int = LENGTH) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not is_offensive(code):
            return code


def is_offensive(code: str) -> bool:
    return bool(_OFFENSIVE.search(code.translate(_AS_LETTERS)))


def read_code(text: str, length: int = LENGTH) -> str | None:
    """The code that someone meant, in any case and spacing; None if it can't be one."""
    code = re.sub(r"[\s.'\"#-]", "", plain(text)).upper().translate(_LOOK_ALIKES)
    return code if len(code) == length and set(code) <= set(ALPHABET) else None
