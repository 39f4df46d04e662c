"""Finds the marked messages in the package's Python, templates and scripts.

A comment that begins with "Translators:" goes with the messages on the line below it.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages import Catalog
from jinja2 import Environment, nodes

from fourfold.language import scripts
from fourfold.language.text import Message

PACKAGE = Path(__file__).parents[1]

_MARKS = ("t", "tn", "tc")
_COMMENT = re.compile(r"Translators: (.*?)(?: #\})?$")

Found = Iterator[tuple[int, Message | None]]


def extract(package: Path = PACKAGE) -> Catalog:
    """The template: every message, file by file. Raises ValueError for one that is computed."""
    template = Catalog(project="Fourfold", fuzzy=False)
    readers = {".py": _in_python, ".html": _in_template, ".js": scripts.messages_in}
    for file in sorted(file for file in package.rglob("*") if file.suffix in readers):
        source, name = file.read_text(encoding="utf-8"), file.relative_to(package).as_posix()
        lines = ["", "", *source.splitlines()]
        for line, message in sorted(readers[file.suffix](source), key=lambda found: found[0]):
            if message is None:
                raise ValueError(f"{name}, line {line}: a message must be written out in its call")
            template.add(
                (message.english, message.plural) if message.plural else message.english,
                context=message.context or None,
                locations=[(name.removeprefix("server/site/").removeprefix("static/"), 0)],
                auto_comments=_COMMENT.findall(lines[line]),
            )
    return template


def _in_python(source: str) -> Found:
    for call in ast.walk(ast.parse(source)):
        if (
            isinstance(call, ast.Call)
            and isinstance(call.func, ast.Name)
            and call.func.id in _MARKS
        ):
            values = [part.value if isinstance(part, ast.Constant) else None for part in call.args]
            yield call.lineno, _message(call.func.id, values)


def _in_template(source: str) -> Found:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _MARKS:
            values = [part.value if isinstance(part, nodes.Const) else None for part in call.args]
            yield call.lineno, _message(call.node.name, values)


def _message(mark: str, arguments: Sequence[object]) -> Message | None:
    match mark, arguments:
        case "t", [str(english)]:
            return Message(english)
        case "tn", [str(one), str(many), _]:
            return Message(one, many)
        case "tc", [str(context), str(english)]:
            return Message(english, context=context)
    return None
