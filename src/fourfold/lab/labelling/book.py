"""The winners of 8-ply Standard positions, read and looked up a block at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.engine.solvers.standard.shape import CLASSIC, is_classic
from fourfold.engine.solvers.standard.winners import UNANSWERED, book_winners
from fourfold.lab.labelling.labels import Batch, Lines
from fourfold.notation.boards import is_uci_row
from fourfold.records.listed import SCORED
from fourfold.rules import State, Variant

_PLIES = 8
_GRID: Any = CLASSIC  # its methods serve arrays as they do single words
_UCI_BITS = np.array([1 << x * CLASSIC.stride + y for x in range(7) for y in range(6)])
_UCI_LENGTH = 2 * len(_UCI_BITS) - 1

Discs = NDArray[np.int64]  # the first player's in one row, and the second's in another


def has_book(variant: Variant) -> bool:
    """Lines of moves are played out here from an empty board, so the game must start on one."""
    return is_classic(variant) and variant.start() == State()


def split_by_book(block: Lines) -> Iterator[Batch | Lines]:
    """The block in runs: a Batch where the book answers, and elsewhere the lines as they were."""
    texts = block.texts
    discs = _by_rows(texts) if is_uci_row(texts[-1]) else _by_moves(texts)
    winners = book_winners(*discs)
    answered = winners != UNANSWERED
    for start, end in pairwise([0, *(np.flatnonzero(np.diff(answered)) + 1), len(texts)]):
        lines = block.part(start, end)
        yield Batch(lines, winners[start:end].tolist()) if answered[start] else lines


def _letters(texts: list[str], count: int) -> NDArray[np.int64]:
    return np.array(texts, f"U{count}").view(np.uint32).reshape(-1, count).astype(np.int64)


def _by_moves(texts: list[str]) -> Discs:
    """A line that isn't eight legal drops gets no discs, or fewer than eight."""
    if set(map(len, texts)) != {_PLIES}:
        texts = [text if len(text) == _PLIES else _unscored(text) for text in texts]
    columns = _letters(texts, _PLIES) - ord("1")
    fits = ((columns >= 0) & (columns < CLASSIC.width)).all(axis=1)
    feet = 1 << columns.clip(0, CLASSIC.width - 1) * CLASSIC.stride
    discs = np.zeros((2, len(texts)), np.int64)
    for ply in range(_PLIES):
        discs[ply % 2] |= _GRID.landing(discs[0] | discs[1], feet[:, ply])
    return np.where(fits, discs, 0)


def _unscored(text: str) -> str:
    scored = SCORED.fullmatch(text)
    return scored[1] if scored and len(scored[1]) == _PLIES else ""


def _by_rows(texts: list[str]) -> Discs:
    whole = [text[_UCI_LENGTH:] in ("", ",win", ",loss", ",draw") for text in texts]
    letters = _letters(texts, _UCI_LENGTH)
    first, second, blank = (letters[:, ::2] == ord(sign) for sign in "xob")
    fits = (first | second | blank).all(axis=1) & (letters[:, 1::2] == ord(",")).all(axis=1)
    return np.where(fits & whole, [first @ _UCI_BITS, second @ _UCI_BITS], 0)
