"""The routes that write a game as a record, and open records."""

from contextlib import suppress
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body

from fourfold import FourfoldError, Game, Outcome
from fourfold.language import t
from fourfold.notation import read_rules
from fourfold.records import Record, RecordError, read_records
from fourfold.records.record import EARLY_ENDINGS
from fourfold.server.analysis.record_messages import (
    GameRecord,
    OpenedRecord,
    OpenedRecords,
    RecordFile,
)
from fourfold.server.rooms.position import describe_outcome

router = APIRouter(tags=["records"])

# Games and faults together. The library and the commands read files of any length.
MOST_ENTRIES = 200


class _ListIsFullError(Exception):
    pass


def record_of(game: GameRecord) -> Record:
    """A game that comes with its own tags keeps them. Any other is dated today."""
    others = {"Date": date.today().isoformat()} if game.tags is None else game.tags
    tags = {"First": game.first, "Second": game.second, **others}
    return Record(
        Game(game.rules, game.moves, start=game.start or None),
        {name: value for name, value in tags.items() if value},
        game.comments,
        Outcome(game.outcome.winner, game.outcome.reason) if game.outcome else None,
    )


@router.post("/api/records/write")
def write_record(game: GameRecord) -> RecordFile:
    record = record_of(game)
    name = f"{record.game.variant.name}-{date.today()}.txt"
    return RecordFile(name=name, text=str(record))


@router.post("/api/records/read")
def open_records(
    file: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    rules: str = "pop-out",
) -> OpenedRecords:
    """`rules` is for games that don't name their own."""
    opened = OpenedRecords(games=[], problems=[])

    def make_room() -> None:
        if len(opened.games) + len(opened.problems) >= MOST_ENTRIES:
            opened.problems.append(t("Only the first {most} games are listed.", most=MOST_ENTRIES))
            raise _ListIsFullError

    def report(error: RecordError) -> None:
        make_room()
        opened.problems.append(str(error))

    with suppress(_ListIsFullError):
        for record in read_records(file, rules=read_rules(rules).full_name, on_error=report):
            make_room()
            opened.games.append(described(record))
    if not opened.games and len(opened.problems) < 2:
        raise FourfoldError(
            opened.problems[0] if opened.problems else t("there is no game in that")
        )
    return opened


def described(record: Record) -> OpenedRecord:
    game, outcome = record.game, None
    if ending := record.outcome:
        explanation = game.explanation() if game.outcome else EARLY_ENDINGS[ending.reason]
        outcome = describe_outcome(ending, explanation)
    return OpenedRecord(
        rules=game.rules,
        title=game.variant.title,
        start=game.start,
        moves=list(game.moves),
        tags={name: tag for name, tag in record.tags.items() if name not in ("First", "Second")},
        first=record.tags.get("First", ""),
        second=record.tags.get("Second", ""),
        outcome=outcome,
        comments=dict(record.comments),
    )
