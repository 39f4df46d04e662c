"""Labels a file of positions with their values. docs/labelling.md describes the outputs."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from fourfold.engine.engine import checked_limit
from fourfold.engine.limit import Limit
from fourfold.lab.experiment import whole_number
from fourfold.lab.labelling.book import has_book, split_by_book
from fourfold.lab.labelling.labels import VALUES, Batch, Lines, Task, label_lines
from fourfold.lab.labelling.summary import Labelled
from fourfold.lab.labelling.writers import format_of, open_writer
from fourfold.lab.players import Contestant, Entrant
from fourfold.notation import read_rules
from fourfold.records import RecordError
from fourfold.records.lines import Source, read_line_blocks
from fourfold.records.listed import listed_lines
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.saving import replacing
from fourfold.ugi.program import checked_seconds
from fourfold.workers import MAX_WORKERS, Workers, open_workers, usable_cores

__all__ = ["Labelled", "label"]

DEFAULT_LIMIT = Limit(nodes=20_000_000)

_TASK_LINES = 16
_TASKS_AHEAD = 8  # a worker


def label(
    rules: str,
    source: Source,
    output: str | os.PathLike[str] | IO[bytes],
    *,
    values: str = "moves",
    file_format: str | None = None,
    limit: Limit | None = None,
    agent: Entrant | None = None,
    move_seconds: float = 10,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Callable[[int], object] | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Labelled:
    """Write a row for each line of `source`, in order, and return the counts.

    `values` is "moves", "position" or "winner". `file_format` is "csv", "jsonl" or "npy"; by
    default the output's ending. `limit` is for each position. A bad line goes to `on_error`, and
    is left out. `agent`, a player as in `match`, is asked for its move in each position. On Ctrl-C
    the rows so far are kept.
    """
    if values not in VALUES:
        raise FourfoldError(f"values is one of {', '.join(VALUES)}; not {quoted(values)}")
    if agent is not None and values != "moves":
        raise FourfoldError("an agent is judged by the values of the moves, so ask for those")
    if isinstance(source, str) and os.path.isfile(source):
        source = Path(source)
    variant, file_format = read_rules(rules), format_of(output, file_format)
    task = Task(variant.full_name, values, checked_limit(limit, DEFAULT_LIMIT))
    count = usable_cores() if workers is None else workers
    count = whole_number("the number of workers", count, 1, MAX_WORKERS)
    counts, interrupted = Labelled(), False
    with ExitStack() as stack:
        seated = Contestant.of(agent).seated(checked_seconds(move_seconds)) if agent else None
        choose = stack.enter_context(seated) if seated else None
        stream = stack.enter_context(_replacing(output, source)) if _is_path(output) else output
        writer = stack.enter_context(open_writer(file_format, stream, variant, values, bool(agent)))
        pool = stack.enter_context(open_workers(count, cluster))
        try:
            for batch in _batches(task, _blocks(source), pool):
                counts.add(batch, choose)
                writer.write(batch)
                for error in batch.errors if on_error else ():
                    on_error(error)  # type: ignore[misc]
                if progress:
                    progress(counts.positions + counts.bad_lines)
        except KeyboardInterrupt:
            if not counts.positions:
                raise
            interrupted = True
        if not counts.positions:
            raise FourfoldError("no line holds a position, so nothing was written")
    if interrupted:
        raise KeyboardInterrupt
    return counts


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _replacing(output: Any, source: Source) -> Any:
    if isinstance(source, os.PathLike) and os.path.exists(output) and Path(output).samefile(source):
        raise FourfoldError(f"{output} holds the positions; write the labels to another file")
    return replacing(output)


def _batches(task: Task, blocks: Iterable[Lines], workers: Workers) -> Iterator[Batch]:
    """What the book answers needs no worker, and only waits for its place in the order."""
    pending: deque[Any] = deque()
    for part in _parts(task, blocks):
        pending.append(part if isinstance(part, Batch) else workers.submit(label_lines, task, part))
        ahead = _TASKS_AHEAD * workers.size if workers.size > 1 else 0
        while pending and (isinstance(pending[0], Batch) or len(pending) > ahead):
            yield _finished(pending.popleft())
    yield from map(_finished, pending)


def _finished(part: Any) -> Batch:
    batch: Batch = part if isinstance(part, Batch) else part.result()
    return batch


def _parts(task: Task, blocks: Iterable[Lines]) -> Iterator[Batch | Lines]:
    by_book = task.values == "winner" and has_book(read_rules(task.rules))
    for block in blocks:
        for part in split_by_book(block) if by_book else [block]:
            if isinstance(part, Batch):
                yield part
            else:
                starts = range(0, len(part.texts), _TASK_LINES)
                yield from (part.part(start, start + _TASK_LINES) for start in starts)


def _blocks(source: Source) -> Iterator[Lines]:
    first = 1
    for block in filter(None, read_line_blocks(source)):
        if all(map(str.isdigit, block)):  # nothing to trim or to skip
            yield Lines(range(first, first + len(block)), block)
        elif listed := list(listed_lines(block, first)):
            yield Lines([number for number, _ in listed], [text for _, text in listed])
        first += len(block)
