"""Finds the move in a reply, among greetings, quotations, signatures and HTML."""

import re
from collections.abc import Iterator
from email.message import EmailMessage
from html.parser import HTMLParser

from fourfold.game import Game
from fourfold.language import t
from fourfold.notation import read_moves
from fourfold.rules.errors import FourfoldError
from fourfold.server.notices.mail import BANNER

# Where a signature begins, or a copy of our mail that has no quotation marks.
_END = re.compile(rf"--\s*$|_{{5,}}|-{{3,}}.*-{{3,}}$|{BANNER}")
_LINES_READ = 200
_AUTOMATIC = ("X-Autoreply", "X-Autorespond", "X-Autoresponder", "List-Id")


def is_automatic(message: EmailMessage, sender: str) -> bool:
    """An out-of-office answer, a bounce or a mailing list, by RFC 3834 and by common use."""
    return (
        sender in ("", "<>")
        or str(message.get("Auto-Submitted", "no")).partition(";")[0].strip().lower() != "no"
        or str(message.get("Precedence", "")).lower() in ("bulk", "junk", "list", "auto_reply")
        or any(header in message for header in _AUTOMATIC)
        or message.get_content_type() == "multipart/report"
    )


def own_lines(message: EmailMessage) -> list[str]:
    """The lines that the sender wrote, up to any signature."""
    try:
        body = message.get_body(("plain", "html"))
        text = body.get_content() if body else ""
        if body and body.get_content_subtype() == "html":
            text = _Text.of(text)
    except (LookupError, ValueError, AssertionError):  # the last is html.parser's way to refuse
        raise FourfoldError(t("that mail is in an encoding that cannot be read")) from None
    return list(_unquoted(text))[:_LINES_READ]


def moves_in(lines: list[str], game: Game) -> list[str]:
    """The plies of the first line that holds nothing else. They must be legal, and one turn's."""
    objection = None
    for line in lines:
        try:
            written = [each.text for each in read_moves(game.variant, line.strip("*_.!"))]
        except FourfoldError as error:
            # A greeting explains nothing, so a line that looks like a try is the one to explain.
            objection = objection or (error if re.search(r"\d", line[:12]) else None)
            continue
        if written:
            return _one_turn(written, game.copy())
    raise objection or FourfoldError(t("that mail has no line with just a move on it"))


def _one_turn(written: list[str], game: Game) -> list[str]:
    mover, plies = game.turn, []
    for text in written:
        if game.turn is not mover:
            raise FourfoldError(t("that is more than one turn; send only your own move"))
        plies.append(str(game.play(text)))
    return plies


def _unquoted(text: str) -> Iterator[str]:
    for line in map(str.strip, text.splitlines()):
        if _END.match(line):
            return
        if line and not line.startswith(">"):
            yield line


class _Text(HTMLParser):
    """A page's text, a block to a line, without what it quotes."""

    _SKIPPED = ("blockquote", "style", "script", "title")
    _INLINE = ("span", "font", "b", "i", "u", "em", "strong", "a")

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[str] = []
        self._skipping = 0

    @classmethod
    def of(cls, page: str) -> str:
        parser = cls()
        parser.feed(page)
        parser.close()
        return "".join(parser._parts)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._skipping += tag in self._SKIPPED
        self._parts.append("" if tag in self._INLINE else "\n")

    def handle_endtag(self, tag: str) -> None:
        self._skipping = max(0, self._skipping - (tag in self._SKIPPED))
        self._parts.append("" if tag in self._INLINE else "\n")

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self._parts.append(re.sub(r"\s+", " ", data))
