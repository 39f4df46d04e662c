"""Games as text, in the style of PGN. docs/notation.md describes the format."""

from fourfold.records.pasted import READINGS, Pasted, other_readings, read_pasted
from fourfold.records.reader import read_record, read_records
from fourfold.records.record import Record, RecordError
from fourfold.records.syntax import MAX_GAME_LENGTH
from fourfold.records.writer import write_records

__all__ = [
    "MAX_GAME_LENGTH",
    "READINGS",
    "Pasted",
    "Record",
    "RecordError",
    "other_readings",
    "read_pasted",
    "read_record",
    "read_records",
    "write_records",
]
