"""Labels as CSV, JSON lines or one NumPy array, written a batch at a time."""

import csv
import io
import json
import math
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Protocol

import numpy as np
from numpy.lib.format import dtype_to_descr, write_array_header_1_0

from fourfold.envs.encoding import Encoding
from fourfold.lab.labelling.labels import Batch, Label, Value
from fourfold.lab.report import inert
from fourfold.rules import Variant
from fourfold.rules.errors import FourfoldError, quoted

VERSION = 1
FORMATS = ("csv", "jsonl", "npy")

_WORDS = {1: "win", 0: "draw", -1: "loss", None: None}
_ROW_START, _ROW_ENDS = f"{VERSION},", {result: f",{word}\n" for result, word in _WORDS.items()}
_VALUE_TYPES = {"proven": "?", "result": "i1", "plies": "<i2", "exact": "?", "estimate": "<f4"}


class Writer(Protocol):
    def write(self, batch: Batch) -> None: ...


def format_of(output: object, file_format: str | None) -> str:
    ending = Path(output).suffix[1:] if isinstance(output, str | os.PathLike) else "csv"
    if (chosen := (file_format or ending).lower()) not in FORMATS:
        raise FourfoldError(
            f"labels are written as csv, jsonl or npy, not {quoted(chosen)}; end the file's name "
            "in one of those, or give the format"
        )
    return chosen


@contextmanager
def open_writer(
    file_format: str, stream: Any, variant: Variant, values: str, with_agent: bool
) -> Iterator[Writer]:
    if file_format == "csv":
        yield _Csv(stream, variant, values, with_agent)
    elif file_format == "jsonl":
        yield _JsonLines(stream, values, with_agent)
    else:
        # The header holds the number of rows, so they wait on disk until that is known.
        with tempfile.TemporaryFile() as rows:
            array = _Array(rows, variant, values, with_agent)
            yield array
            header = {"descr": dtype_to_descr(array.dtype), "fortran_order": False}
            write_array_header_1_0(stream, header | {"shape": (array.count,)})
            rows.seek(0)
            shutil.copyfileobj(rows, stream)


def _in_words(value: Value) -> dict[str, Any]:
    return value._asdict() | {"result": _WORDS[value.result]}


def _details(label: Label, with_agent: bool) -> dict[str, Any]:
    facts = {"position": label.game.position, "given": label.given or None, "best": label.best}
    agent = {"agent_move": label.agent_move, "agent_kept": label.agent_kept} if with_agent else {}
    return _in_words(label.value) | facts | agent


class _Csv:
    def __init__(self, stream: IO[bytes], variant: Variant, values: str, with_agent: bool) -> None:
        self._stream, self._with_agent = stream, with_agent
        self._moves = variant.moves if values == "moves" else ()
        details = [*Value._fields, "position", "given", "best"]
        details += ["agent_move", "agent_kept"] * with_agent
        details += [f"{name}_{move}" for move in self._moves for name in Value._fields]
        self._heading = [
            ["version", "line", "input", *(details[:1] if values == "winner" else details)]
        ]

    def write(self, batch: Batch) -> None:
        text = io.StringIO()
        rows = csv.writer(text, lineterminator="\n")
        rows.writerows(self._heading)
        self._heading = []
        if batch.labels:
            for number, line, label in zip(*batch.lines, batch.labels, strict=True):
                moves = (label.moves.get(move, Value(None)) for move in self._moves)
                cells = [cell for value in moves for cell in _in_words(value).values()]
                details = _details(label, self._with_agent).values()
                rows.writerow([VERSION, number, inert(line), *details, *cells])
        elif None not in batch.results and "".join(batch.lines.texts).isdigit():
            # The book's answers come too fast for `csv`, and digits need no quotes.
            ends = map(_ROW_ENDS.__getitem__, batch.results)
            parts = zip(*batch.lines, ends, strict=True)
            text.write("".join([f"{_ROW_START}{n},{line}{end}" for n, line, end in parts]))
        else:
            for number, line, result in zip(*batch.lines, batch.results, strict=True):
                rows.writerow([VERSION, number, inert(line), _WORDS[result]])
        self._stream.write(text.getvalue().encode(errors="replace"))
        self._stream.flush()


class _JsonLines:
    def __init__(self, stream: IO[bytes], values: str, with_agent: bool) -> None:
        self._stream, self._values, self._with_agent = stream, values, with_agent

    def write(self, batch: Batch) -> None:
        rows: list[dict[str, Any]] = [
            {"version": VERSION, "line": number, "input": line, "result": _WORDS[result]}
            for number, line, result in zip(*batch.lines, batch.results, strict=True)
        ]
        for row, label in zip(rows, batch.labels, strict=False):
            row |= _details(label, self._with_agent)
            if self._values == "moves":
                row["moves"] = {move: _in_words(value) for move, value in label.moves.items()}
        self._stream.write("".join(f"{json.dumps(row)}\n" for row in rows).encode())
        self._stream.flush()


class _Array:
    def __init__(self, stream: IO[bytes], variant: Variant, values: str, with_agent: bool) -> None:
        self._stream, self._encoding, self.count = stream, Encoding(variant), 0
        actions = (len(variant.moves),)
        fields: list[Any] = [("version", "u1"), ("line", "<i8"), *list(_VALUE_TYPES.items())[:2]]
        if values != "winner":
            fields += [*list(_VALUE_TYPES.items())[2:], ("best", "<i2")]
            fields += [("observation", "i1", self._encoding.shape), ("action_mask", "i1", actions)]
        if values == "moves":
            fields += [(f"move_{name}", kind, actions) for name, kind in _VALUE_TYPES.items()]
        self._with_agent = with_agent
        self.dtype = np.dtype(fields + [("agent_action", "<i2")] * with_agent)

    def write(self, batch: Batch) -> None:
        rows = np.zeros(len(batch.results), self.dtype)
        rows["version"], rows["line"] = VERSION, batch.lines.numbers
        rows["proven"] = [result is not None for result in batch.results]
        rows["result"] = [result or 0 for result in batch.results]
        for row, label in zip(rows, batch.labels, strict=False):
            self._fill(row, label)
        self._stream.write(rows.tobytes())
        self.count += len(rows)

    def _fill(self, row: Any, label: Label) -> None:
        encoding = self._encoding
        row["observation"], row["action_mask"] = (
            encoding.observe(label.game),
            encoding.mask(label.game),
        )
        row["best"] = encoding.action(label.best) if label.best else -1
        for name, number in _in_numbers(label.value).items():
            row[name] = number
        if label.moves:
            moves = [_in_numbers(label.moves.get(move, Value(None))) for move in encoding.moves]
            for name in _VALUE_TYPES:
                row[f"move_{name}"] = [move[name] for move in moves]
        if self._with_agent:
            row["agent_action"] = encoding.action(label.agent_move) if label.agent_move else -1


def _in_numbers(value: Value) -> dict[str, float]:
    estimate = math.nan if value.estimate is None else value.estimate
    numbers = value.result is not None, value.result or 0, value.plies or 0, bool(value.exact)
    return dict(zip(_VALUE_TYPES, (*numbers, estimate), strict=True))
