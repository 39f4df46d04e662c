"""Moves as people write them. This finds which move is meant; `Game` checks that it is legal."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from fourfold.language import grouped, joined, t
from fourfold.notation.text import plain
from fourfold.rules import Control, Move, MoveKind, Variant
from fourfold.rules.errors import FourfoldError, UnreadableMoveError

MAX_MOVES_LENGTH = 50_000
FROM_ZERO = t("These columns seem to count from 0: add 1 to each, or read them as from-0")

# Also a list's brackets and quotes, ! and ? after a move, and Fairy-Stockfish's "P@" for a drop.
_SEPARATORS = re.compile(r"(?:[\s,;\[\]\"']|(?<=\w)[!?]{1,2}|p@(?=[a-z])|^\(|\)$)*")
_WORD = re.compile(r"[^\s,;]+")
_MOVE_NUMBER = re.compile(r"(?<![^\s,;])[0-9]+(?:\.+|\))[\s,;]*(?:p@)?(?=[a-z0-9])")
_NUMBER_AND_STOP = re.compile(r"[0-9]+\.")


class WrittenMove(NamedTuple):
    text: str
    move: Move
    cell: int | None = None  # where the writer says that a column move acts, as in `d1`


def read_moves(variant: Variant, text: str) -> Iterator[WrittenMove]:
    """Lazily, so that a caller who plays them meets the errors in the order of the list."""
    if len(text) > MAX_MOVES_LENGTH:
        raise FourfoldError(
            t("a list of moves takes at most {most} characters", most=grouped(MAX_MOVES_LENGTH))
        )
    reader, text = _reader(variant), plain(text)
    at, place = 0, 1
    while (at := _skip(_SEPARATORS, text, at)) < len(text):
        at = _skip(_MOVE_NUMBER, text, at)
        written = reader.read(text, at, place)
        yield written
        at += len(written.text)
        place += 1


def read_move(variant: Variant, text: str) -> WrittenMove:
    """Exactly one move, so `10` is never read as two."""
    if len(text) > MAX_MOVES_LENGTH:
        raise UnreadableMoveError(text, t("give one move at a time"))
    text = " ".join(_WORD.findall(plain(text)))
    if not text:
        raise UnreadableMoveError(text, t("no move is given"))
    text = text[_skip(_MOVE_NUMBER, text, 0) :].removeprefix("p@")
    written = _reader(variant).read(text, 0, None)
    if written.text != text:
        raise UnreadableMoveError(text, t("give one move at a time"))
    return written


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


class _Reader:
    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._geometry = geometry = variant.geometry
        self._cells = {cell.name: cell for cell in geometry.cells.values()}
        self._kinds = {word: kind for kind in variant.kinds for word in kind.words or ("",)}
        self._letters = ascii_lowercase[: geometry.width]
        words = "|".join(map(re.escape, sorted(filter(None, self._kinds), key=len, reverse=True)))
        self._word = re.compile(words or "(?!)")
        # Looking at a whole run of letters keeps "draw" from being a drop in column d.
        self._known_letters = re.compile(rf"(?:{self._word.pattern}|[a-l])*+(?![a-z])")
        if geometry.layers > 1:
            self._lone_target = self._listed_target = re.compile(r"[0-9][a-z][0-9]")
        elif not geometry.gravity:
            self._lone_target = self._listed_target = re.compile(r"[a-z][0-9]+")
        else:
            self._lone_target = re.compile(r"[a-z][0-9]*|[0-9]+")
            narrow = re.compile(r"[a-z][0-9]*|[0-9]")
            self._listed_target = narrow if geometry.width <= 9 else self._lone_target

    def read(self, text: str, start: int, place: int | None) -> WrittenMove:
        """The move that begins at `start`; the result's `text` is all that it used."""
        starts_word = start == 0 or not text[start - 1].isalnum()
        starts_letters = start == 0 or not text[start - 1].isalpha()
        if (starts_word and _NUMBER_AND_STOP.match(text, start)) or (
            starts_letters and not self._known_letters.match(text, start)
        ):
            raise self._unreadable(text, start, place)
        at = _skip(self._word, text, start)
        word = text[start:at]
        kind = self._kinds.get(word)
        if kind is None:
            raise self._unreadable(text, start, place)
        if kind.control is Control.BUTTON:
            return WrittenMove(word, self._variant.move_named[kind.words[0]])
        while word and text[at : at + 1] == " ":
            at += 1
        target = (self._lone_target if place is None else self._listed_target).match(text, at)
        if target is None and word:
            raise UnreadableMoveError(
                word, t("a column must follow, as in {word}1", word=word), place
            )
        if target is None:
            raise self._unreadable(text, start, place)
        return self._resolve(kind, target[0], text[start : target.end()], place)

    def _resolve(self, kind: MoveKind, target: str, text: str, place: int | None) -> WrittenMove:
        prefix, named = kind.words[0] if kind.words else "", self._variant.move_named
        if target.isdigit() or target.isalpha():
            number = target.lstrip("0") if target.isdigit() else self._letters.find(target) + 1
            if move := named.get(f"{prefix}{number}"):
                return WrittenMove(text, move)
            cause = t(
                "there is no such column; they run from 1 to {width}, or a to {letter}",
                width=self._geometry.width,
                letter=self._letters[-1],
            )
            if number == "" and place:
                cause = joined([cause, FROM_ZERO], ". ")
            raise UnreadableMoveError(text, cause, place)
        cell = self._cells.get(target)
        if cell is None:
            first, *_, last = self._cells
            cause = t(
                "there is no such cell; they run from {first} to {last}", first=first, last=last
            )
            raise UnreadableMoveError(text, cause, place)
        if kind.control is Control.CELL:
            return WrittenMove(text, named[prefix + target])
        return WrittenMove(text, named[f"{prefix}{cell.column + 1}"], cell.id)

    def _unreadable(self, text: str, start: int, place: int | None) -> UnreadableMoveError:
        word = text[start : _skip(_WORD, text, start)]
        if _NUMBER_AND_STOP.match(word):
            return UnreadableMoveError(word, t("a move number needs a move after it"), place)
        examples = {move.kind: move for move in reversed(self._variant.moves)}
        listed = ", ".join(examples[kind] for kind in self._variant.kinds)
        cause = t(
            "that is no move in {game}, where moves look like {listed}",
            game=self._variant.title,
            listed=listed,
        )
        return UnreadableMoveError(word, cause, place)


@lru_cache(maxsize=256)
def _reader(variant: Variant) -> _Reader:
    return _Reader(variant)
