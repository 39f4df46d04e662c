"""Splits lines into games, and each game into tags, moves, comments and a result.

Nothing is played here. A fault is noted in its game's draft, and the scan goes on.
"""

import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fourfold.language import t
from fourfold.notation.boards import is_uci_row
from fourfold.notation.links import is_link
from fourfold.notation.positions import is_surely_position
from fourfold.records import syntax
from fourfold.records.prose import is_prose, rules_in
from fourfold.records.record import RecordError
from fourfold.rules.errors import quoted

_QUOTES = "\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb"
_TAG_START = rf"\[\s*+({syntax.TAG_NAME.pattern})"
_STRICT_TAG = re.compile(rf'{_TAG_START}\s*+"((?:[^"\\]|\\.)*+)"\s*+\]\s*+')
_QUOTED_TAG = re.compile(rf"{_TAG_START}[\s:=]*+[{_QUOTES}](.*?)[{_QUOTES}]\s*+\]\s*+")
_UNQUOTED_TAG = re.compile(rf"{_TAG_START}[\s:=]++([^\]\[{_QUOTES}]*+)\]\s*+")
_COMMENT_BODY = re.compile(r"(?:[^}\\]|\\.?)*+")
_DASH = "[-\u2010-\u2015\u2212:]"
_HALF = "(?:1/2|\u00bd|0\\.5)"
RESULT = re.compile(
    rf"(?P<first>1 ?{_DASH} ?0)|(?P<second>0 ?{_DASH} ?1)|(?P<drawn>{_HALF} ?{_DASH} ?{_HALF})|\*"
)
_BREAK = re.compile(
    rf"(?P<brace>\{{)|(?P<verdict>(?<=\w)[!?]{{1,2}})|(?<![^\s,;}}])(?:{RESULT.pattern})(?![^\s,;{{])"
)
_LONGEST_TITLE = 1000
_LIKE_A_FIRST_MOVE = re.compile(r"[0-9]{1,2}\.?\s")
_OPENING_BRACE = re.compile(r"\s*+\{")
_OPENING_BRACKET = re.compile(r"\s*+\[")
_ONE_WORD = re.compile(r"[A-Za-z]+|(?:19|20)[0-9]{2}")
_LIST = re.compile(r"\[\s*+[\w\"']++[\s,][^\]]*+\]")
_UNLISTED = re.compile(r"[\[\]\"']")
_TITLES_KEPT = 5
_REMARK = ("%", "#")
_JUNK = "\ufeff\u200b\x1a"  # marks left by joining files, and the end of a DOS file


class Written(NamedTuple):
    line: int
    text: str
    is_comment: bool = False


@dataclass
class Draft:
    """One game's text. `body` holds its runs of moves and its comments, in order."""

    number: int
    among_tags: bool  # whether it or an earlier game has tags
    line: int = 0
    titles: list[Written] = field(default_factory=list)  # the first, and the last few
    tags: dict[str, Written] = field(default_factory=dict)
    body: list[Written] = field(default_factory=list)
    result: Written | None = None
    alone: Written | None = None  # a position or a link, on a line of its own
    fault: RecordError | None = None
    length: int = 0

    def refuse(self, cause: str, line: int) -> None:
        self.fault = self.fault or RecordError(cause, line)


def scan(lines: Iterable[str]) -> Iterator[Draft]:
    scanner = _Scanner()
    for number, line in enumerate(lines, 1):
        yield from scanner.read(number, line)
    yield from scanner.finish()


def _tag_at(text: str, at: int) -> re.Match[str] | None:
    return (
        _STRICT_TAG.match(text, at) or _QUOTED_TAG.match(text, at) or _UNQUOTED_TAG.match(text, at)
    )


def _holds_a_game(text: str) -> bool:
    return is_link(text) and re.search(r"[?&#](?:pos|moves|start|fen)=", text) is not None


def _is_list(text: str) -> bool:
    return bool(_LIST.match(text)) and not (_tag_at(text, 0) or is_prose(_UNLISTED.sub(" ", text)))


class _Scanner:
    def __init__(self) -> None:
        self._number = 0
        self._after_gap = True
        self._begin(1, among_tags=False)

    def _begin(self, number: int, among_tags: bool) -> None:
        self._draft = Draft(number, among_tags)
        self._in_moves = False
        self._comment: tuple[int, list[str]] | None = None  # the one that is still open
        # A line that is a title if a game's tags follow it, and is otherwise read as moves.
        self._prose: Written | None = None

    def read(self, number: int, line: str) -> Iterator[Draft]:
        self._number, text = number, line.strip().strip(_JUNK).strip()
        if not text and len(line) <= syntax.MAX_GAME_LENGTH:
            self._after_gap = True
            return
        if self._comment is None and (
            is_surely_position(text) or is_uci_row(text) or _holds_a_game(text)
        ):
            yield from self._alone(text)
            return
        if self._comment is None and _is_list(text):
            yield from self._list(text)
            return
        if text.startswith("[") and (self._comment is None or _STRICT_TAG.match(text)):
            text = yield from self._tags(text)
        elif self._comment is None and (text.startswith(_REMARK) or (yield from self._title(text))):
            return
        draft = self._draft
        draft.length += len(line)
        if draft.length > syntax.MAX_GAME_LENGTH:
            draft.refuse(syntax.TOO_LONG, number)
        self._after_gap = False
        while text and (text := (yield from self._body(text))):
            text = yield from self._tags(text)

    def finish(self) -> Iterator[Draft]:
        draft = self._draft
        self._keep_prose()
        if self._comment:
            draft.refuse(t("this comment has no closing }"), self._comment[0])
        if draft.number == 1 and draft.titles and not draft.line:
            line, text, _ = draft.titles[0]
            draft.refuse(
                t("there is no game here: {text} is neither a tag nor moves", text=quoted(text)),
                line,
            )
        if draft.tags or draft.result or draft.fault or draft.alone or self._in_moves:
            self._begin(draft.number + 1, draft.among_tags)
            yield draft

    def _alone(self, text: str) -> Iterator[Draft]:
        """A position or a link begins a game, which the lines after it may carry on."""
        if self._in_moves or self._draft.alone:
            yield from self.finish()
        draft = self._draft
        draft.alone, draft.line = Written(self._number, text), draft.line or self._number
        self._prose, self._after_gap = None, False

    def _list(self, text: str) -> Iterator[Draft]:
        """Moves in brackets, as programs print them, are a whole game."""
        if self._in_moves:
            yield from self.finish()
        self._prose = None
        yield from self._body(text.removesuffix(","))
        yield from self.finish()

    def _title(self, text: str) -> Generator[Draft, None, bool]:
        """Set this line aside if it is, or may be, a title. Returns whether it was."""
        draft = self._draft
        titles_only = not (draft.tags or self._in_moves or draft.fault or draft.alone)
        if len(text) > _LONGEST_TITLE:
            return False
        may_follow = self._in_moves and (self._after_gap or self._prose)
        if not (titles_only or may_follow):
            return False
        written = Written(self._number, text)
        if not is_prose(text) and not (titles_only and rules_in(text)):  # such as "Pop 10"
            if titles_only and not self._prose and _ONE_WORD.fullmatch(text):
                self._prose = written  # "Cafe" is also four drops, and "2026" looks like four
                return True
            return False
        if may_follow and draft.titles and not draft.tags and not self._prose:
            yield from self.finish()  # bare games, each under its title
            titles_only = True
        if titles_only and not _LIKE_A_FIRST_MOVE.match(text):
            self._draft.titles.append(written)
            del self._draft.titles[1:-_TITLES_KEPT]
        else:
            self._prose = self._prose or written
        return True

    def _keep_prose(self) -> None:
        if self._prose:
            self._add(self._prose)
            self._prose, self._in_moves = None, True

    def _tags(self, text: str) -> Generator[Draft, None, str]:
        """Returns what follows the tags on their line."""
        at, self._prose = 0, None
        while text.startswith("[", at):
            tag = _tag_at(text, at)
            name = syntax.tag_name(tag[1]) if tag else ""
            if not tag and not self._draft.tags and text.endswith("]") and '"' not in text:
                return ""  # a title in brackets
            starts_over = self._after_gap and name == next(iter(self._draft.tags), None)
            if self._in_moves or self._comment or starts_over:
                yield from self.finish()
            draft, self._after_gap = self._draft, False
            draft.alone = None  # above a game's tags, it is a title
            draft.line, draft.among_tags = draft.line or self._number, True
            if not tag:
                cause = t('{text} is not a tag like [Rules "pop-out"]', text=quoted(text[at:]))
                draft.refuse(cause, self._number)
                return ""
            if name in draft.tags:
                draft.refuse(t("the {name} tag is given twice", name=name), self._number)
            if not draft.fault:
                draft.tags[name] = Written(self._number, syntax.unescaped(tag[2].strip()))
            at = tag.end()
        return text[at:]

    def _body(self, text: str) -> Generator[Draft, None, str]:
        """Returns the rest of the line, if another game's tags begin in it."""
        self._keep_prose()
        at = self._read_comment(text, 0)
        while at < len(text):
            found = _BREAK.search(text, at)
            if moves := text[at : found.start() if found else None].strip(" \t,;"):
                self._in_moves = True
                self._add(Written(self._number, moves))
            if not found:
                break
            at = found.end()
            if found["brace"]:
                self._comment = (self._number, [])
                at = self._read_comment(text, at)
            elif found["verdict"]:
                self._add(Written(self._number, found[0], is_comment=True))
            else:
                self._draft.result = Written(self._number, found[0])
                self._draft.line = self._draft.line or self._number
                at = self._comment_after_result(text, at)
                yield from self.finish()
                if _OPENING_BRACKET.match(text, at):
                    return text[at:].lstrip()
                if len(text) - at < _LONGEST_TITLE and is_prose(text[at:]):
                    break
        return ""

    def _comment_after_result(self, text: str, at: int) -> int:
        if not (brace := _OPENING_BRACE.match(text, at)):
            return at
        self._comment = (self._number, [])
        return self._read_comment(text, brace.end())

    def _read_comment(self, text: str, at: int) -> int:
        """Carry the open comment on, if there is one, and return where it stops."""
        if self._comment is None:
            return at
        line, parts = self._comment
        body = _COMMENT_BODY.match(text, at)
        end = body.end() if body else at
        if not self._draft.fault:
            parts.append(text[at:end].strip())
        if end == len(text):
            return end
        self._comment = None
        self._add(Written(line, syntax.unescaped(" ".join(parts).strip()), is_comment=True))
        return end + 1

    def _add(self, written: Written) -> None:
        draft = self._draft
        draft.line = draft.line or written.line
        if not draft.fault:
            draft.body.append(written)
