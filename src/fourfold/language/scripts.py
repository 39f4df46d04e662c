"""The messages in the site's scripts, and a script with its messages translated."""

import json
import re
from collections.abc import Iterator

from fourfold.language.catalogue import catalogue_of
from fourfold.language.text import Message

_STRING = r'"(?:[^"\\\n]|\\.)*"'
# The strings are missing from a call whose message is not written out, which is an error.
_CALL = re.compile(
    rf"(?<![\w.$#])(?<!function )(?:t\(\s*({_STRING})?|(tn|tc)\(\s*(?:({_STRING}),\s*({_STRING}))?)"
)


def messages_in(script: str) -> Iterator[tuple[int, Message | None]]:
    """Each call's line, and its message if that can be read."""
    for call in _CALL.finditer(script):
        yield script.count("\n", 0, call.start()) + 1, _message_of(call)


def translated_script(script: str, language: str) -> str:
    """So a page loads no catalogue, and only the messages of the scripts that it runs."""
    catalogue = catalogue_of(language)

    def translated(call: re.Match[str]) -> str:
        message = _message_of(call)
        if message is None or not (forms := catalogue.forms.get(message)):
            return call[0]
        if not message.plural:
            return f"t({_written(forms[0])}" if call[1] else f'tc("", {_written(forms[0])}'
        # The rule has passed gettext's parser, and what that takes means the same in JavaScript.
        return f'tn((n) => {_written(forms)}[Number({catalogue.plural_rule})], ""'

    return _CALL.sub(translated, script)


def _message_of(call: re.Match[str]) -> Message | None:
    if call[1]:
        return Message(json.loads(call[1]))
    if not call[3]:
        return None
    first, second = json.loads(call[3]), json.loads(call[4])
    return Message(first, second) if call[2] == "tn" else Message(second, context=first)


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
