"""Keeps the catalogues in step with the source, and finds what is wrong in one."""

import gettext
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import PoFileError, write_po

from fourfold.language.catalogue import SHIPPED, forms_of, message_of, read_entries
from fourfold.language.text import PART, Message

TEMPLATE = SHIPPED / "fourfold.pot"

_SAMPLE_COUNTS = range(200)
# The rest, such as dates, would change with every update.
_HEADERS = ("Last-Translator", "Language", "Language-Team", "Plural-Forms", "Content-Type")


def written(entries: Catalog) -> str:
    """A catalogue as its file. A template has only the header that it needs to be read."""
    body = BytesIO()
    for entry in entries:
        entry.flags &= {"fuzzy"}  # Babel takes "50% of" for a format
    write_po(body, entries, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    wanted = _HEADERS if entries.locale_identifier else _HEADERS[-1:]
    header = "".join(f'"{n}: {value}\\n"\n' for n, value in entries.mime_headers if n in wanted)
    return f'msgid ""\nmsgstr ""\n{header}\n{body.getvalue().decode().rstrip()}\n'


def begun(code: str) -> Catalog:
    """An empty catalogue, with the language's own name and its rule for plurals."""
    locale = Locale.parse(code.replace("-", "_"))
    name = locale.display_name or code
    return Catalog(locale, language_team=name[0].upper() + name[1:], last_translator="Your name")


def updated(entries: Catalog, template: Catalog) -> Catalog:
    """Adds the new messages, empty, and drops those that the source no longer has."""
    entries.update(template, no_fuzzy_matching=True)
    return entries


def faults_of(file: Path, template: Catalog) -> Iterator[str]:
    """A line for each message that is missing, left over or ill-formed."""
    try:
        entries = read_entries(file)
        form_for = gettext.c2py(entries.plural_expr)
    except (PoFileError, ValueError) as error:
        yield f"it cannot be read: {error}"
        return
    counts_by_form = Counter(map(form_for, _SAMPLE_COUNTS))
    if max(counts_by_form) >= entries.num_plurals:
        yield "its Plural-Forms chooses a form past nplurals"
    found = {message_of(entry): entry for entry in entries if entry.id}
    for message in (message_of(entry) for entry in template if entry.id):
        entry = found.pop(message, None)
        if entry is None or not all(forms_of(entry)):
            yield f"{message.english!r} is not translated"
        elif entry.fuzzy:
            yield f"{message.english!r} is marked fuzzy"
        else:
            for number, form in enumerate(forms_of(entry)):
                if fault := _fault(message, form, for_one_count=counts_by_form[number] <= 2):
                    yield f"{message.english!r} {fault}"
    for message in found:
        yield f"{message.english!r} is no longer in the source"


def _fault(message: Message, form: str, for_one_count: bool) -> str:
    english = message.plural or message.english
    wanted, used = set(PART.findall(english)), set(PART.findall(form))
    spelt_out = {"count"} if message.plural and for_one_count else set()
    if lost := wanted - used - spelt_out:
        return f"has lost its part {{{min(lost)}}}"
    if unknown := used - wanted - ({"count"} if message.plural else set()):
        return f"has no part {{{min(unknown)}}}"
    if _brackets(form) != _brackets(english):
        return "must keep its { } and [ ] as they are"
    return ""


def _brackets(text: str) -> list[str]:
    """Those that belong to no part. Square ones hold the words of a link."""
    return [sign for sign in PART.sub("", text) if sign in "{}[]"]
