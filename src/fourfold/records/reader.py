"""Plays each scanned game through, which makes it a record or an error with its line."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from numbers import Integral

from fourfold.game import Game, check_type
from fourfold.language import all_of, t
from fourfold.notation import PositionError
from fourfold.notation.links import is_link, read_link
from fourfold.notation.text import plain
from fourfold.records import syntax
from fourfold.records.kaggle import read_episode
from fourfold.records.lines import Source, read_lines
from fourfold.records.prose import move_words, rules_in
from fourfold.records.record import Record, RecordError
from fourfold.records.scanner import RESULT, Draft, Written, scan
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError, MoveError, RulesError, quoted

_FILE_NAME = re.compile(r"[^\n\[{]{1,255}\.[A-Za-z]{3,8}")
_JSON = re.compile(r'\W?\s*\{\s*"\w+"\s*:\s*[\[{"0-9n]')
_RESULT_WORDS = {
    "first": "1-0",
    "red": "1-0",
    "second": "0-1",
    "yellow": "0-1",
    "draw": "1/2-1/2",
    "drawn": "1/2-1/2",
    "": "*",
    "?": "*",
}
_REASON_WORDS = {
    "resign": "resignation",
    "resigned": "resignation",
    "agreed": "agreement",
    "time": "timeout",
    "time forfeit": "timeout",
    "abandoned": "abandonment",
    "normal": "unstated",
    "unterminated": "unstated",
    "": "unstated",
}


def read_records(
    source: Source,
    *,
    rules: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games in text, bytes, a `Path` or a stream, read one at a time.

    `rules` serves games that don't name theirs. A bad game goes to `on_error`, and the rest are
    still read. Without `on_error`, the first bad game's error is raised after the good games.
    """
    first_error = None
    for draft in _drafts(source):
        try:
            record = _record(draft, rules)
        except RecordError as error:
            if on_error:
                on_error(error)
            else:
                first_error = first_error or error
        else:
            yield record
    if first_error:
        raise first_error


def read_record(source: Source, *, number: int = 1, rules: str | None = None) -> Record:
    """One game of a source, counting from 1. Faults in the others don't matter."""
    check_type("a game's number", number, Integral)
    count = 0
    for count, draft in enumerate(_drafts(source), 1):
        if count == number:
            return _record(draft, rules)
    raise RecordError(f"there is no game {number}, of {count}" if count else t("there is no game"))


def _drafts(source: Source) -> Iterator[Draft | Record]:
    if isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise RecordError(f"{quoted(source)} is read as a record's text; for a file, give a Path")
    lines = read_lines(source)
    head = list(islice(lines, 2))
    lines = chain(head, lines)
    return iter([read_episode(lines)]) if _JSON.match("".join(head)) else scan(lines)


def _record(draft: Draft | Record, rules: str | None) -> Record:
    if isinstance(draft, Record):
        return draft
    try:
        return _played(draft, rules)
    except RecordError as fault:
        raise RecordError(fault.cause, fault.line or draft.line, draft.number) from None


def _played(draft: Draft, rules: str | None) -> Record:
    version = _version(draft.tags.get("Format"))
    if draft.fault:
        raise draft.fault
    game = _start(draft, rules, version)
    comments = _play(game, draft.body)
    tags = {name: tag.text for name, tag in draft.tags.items() if name not in syntax.DERIVED_TAGS}
    try:
        return Record(game, tags, comments, _stated_outcome(draft, game))
    except RecordError as fault:
        stated = draft.tags.get("Result") or draft.result
        raise RecordError(fault.cause, fault.line or (stated.line if stated else None)) from None


def _version(tag: Written | None) -> int:
    if tag is None:
        return syntax.VERSION
    found = re.fullmatch(r"fourfold\s*([0-9]{1,6})", plain(tag.text))
    if not found or int(found[1]) > syntax.VERSION:
        cause = t(
            'the format is {text}, and this version reads "fourfold {version}"',
            text=quoted(tag.text),
            version=syntax.VERSION,
        )
        raise RecordError(
            t("{cause}, so it needs a newer Fourfold", cause=cause) if found else cause, tag.line
        )
    return int(found[1])


def _start(draft: Draft, rules: str | None, version: int) -> Game:
    """The game before its moves. A tag that gives its start leaves the draft's tags."""
    start = draft.alone
    if start and is_link(start.text) and draft.body:  # it only says where the moves came from
        start = None
    if start and is_link(start.text):
        try:
            link = read_link(start.text)
            return Game(
                link.rules or _usual_start(draft, rules).variant, link.moves, start=link.start
            )
        except FourfoldError as error:
            raise RecordError(str(error), start.line) from None
    game = _usual_start(draft, rules)
    for name in [name for name in draft.tags if name.upper() == syntax.START_TAG]:
        if version > syntax.PLAIN_VERSION:
            if start:
                raise RecordError(t("the start is given twice"), start.line)
            start = draft.tags.pop(name)
    try:
        return Game(game.variant, start=start.text) if start and start.text else game
    except PositionError as error:
        raise RecordError(str(error), start and start.line) from None


def _usual_start(draft: Draft, rules: str | None) -> Game:
    if tag := draft.tags.get("Rules"):
        return _new_game(tag)
    for title in reversed(draft.titles):
        if named := rules_in(title.text):
            return _new_game(Written(title.line, named))
    if rules is None and draft.among_tags:
        raise RecordError(t('the game doesn\'t name its rules, as in [Rules "pop-out"]'))
    return Game() if rules is None else Game(rules)


def _new_game(rules: Written) -> Game:
    try:
        return Game(rules.text)
    except RulesError as error:
        raise RecordError(str(error), rules.line) from None


def _play(game: Game, body: list[Written]) -> dict[int, str]:
    """Play the moves, and return the comments."""
    comments: dict[int, list[str]] = {}
    last = next((written for written in reversed(body) if not written.is_comment), None)
    carried = ""
    for written in body:
        plies = len(game.moves)
        if written.is_comment:
            comments.setdefault(plies, []).append(written.text)
            continue
        moves, carried = carried + written.text, ""
        if written is not last and (cut := _unfinished_move().search(moves)):
            moves, carried = moves[: cut.start()], f"{cut[0]} "
        try:
            game.extend(moves)
        except MoveError as error:
            error.place = plies + (error.place or 1)
            raise RecordError(str(error), written.line) from None
        except FourfoldError as error:
            raise RecordError(str(error), written.line) from None
    return {ply: " ".join(filter(None, texts)) for ply, texts in comments.items()}


@cache
def _unfinished_move() -> re.Pattern[str]:
    """A move number, or a word such as "pop", that a line's end has parted from the rest."""
    words = move_words(needing_target=True)
    return re.compile(rf"(?<![^\s,;])(?:[0-9]++\.++|(?:[0-9]++\.++\s*+)?(?:{words}))$", re.I)


def _stated_outcome(draft: Draft, game: Game) -> Outcome | None:
    results = {_result(stated) for stated in (draft.tags.get("Result"), draft.result) if stated}
    results.discard(syntax.UNFINISHED)
    if len(results) > 1:
        raise RecordError(
            t("the result is given as {results}", results=all_of(sorted(results))).worded(
                f"the result is given both as {' and as '.join(sorted(results))}"
            )
        )
    tag = draft.tags.get("Reason")
    reason = plain(tag.text) if tag else ""
    reason = _REASON_WORDS.get(reason, reason)
    if results:
        winners = {result: winner for winner, result in syntax.RESULTS.items()}
        return Outcome(winners[results.pop()], reason)
    if tag and reason != "unstated" and not game.outcome:
        raise RecordError(
            t("the reason {text} needs a result, such as 1-0", text=quoted(tag.text)), tag.line
        )
    return None


def _result(stated: Written) -> str:
    text = stated.text.strip().lower()
    found = RESULT.fullmatch(_RESULT_WORDS.get(text, text))
    if not found:
        cause = t("the result is 1-0, 0-1, 1/2-1/2 or *, not {text}", text=quoted(stated.text))
        raise RecordError(cause, stated.line)
    if found.lastgroup is None:
        return syntax.UNFINISHED
    return syntax.RESULTS[None if found["drawn"] else Player(found.lastgroup)]
