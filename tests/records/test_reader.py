import io
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold import Game, Outcome, Player, Record, RecordError, read_record, read_records
from fourfold.records import MAX_GAME_LENGTH

CLEAN = """\
[Format "fourfold 1"]
[Rules "pop-out"]
[First "Zoë"]
[Result "0-1"]
[Reason "resignation"]

4 4 {too soon} p4 0-1

[Format "fourfold 1"]
[Rules "qubic"]
[Result "*"]

1a1 2b2 *
"""
RECORDS = [
    Record(
        Game("pop-out", "4 4 p4"),
        {"First": "Zoë"},
        {2: "too soon"},
        Outcome(Player.SECOND, "resignation"),
    ),
    Record(Game("qubic", "1a1 2b2")),
]
CURLY = CLEAN.replace(' "', " “").replace('"]', "”]")
FORMS = {
    "text": CLEAN,
    "utf-8": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be-unmarked": CLEAN.encode("utf-16-be"),
    "utf-16-le-unmarked": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CURLY.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "curly-quotes": CURLY,
    "single-quotes": CLEAN.replace('"', "'"),
    "no-quotes": CLEAN.replace('"', ""),
    "blank-lines": CLEAN.replace("\n", "\n \n\n"),
    "no-blank-lines": CLEAN.replace("\n\n", "\n"),
    "one-line": CLEAN.replace("\n", " "),
    "indented": CLEAN.replace("\n", " \n\t"),
    "title": f"Club night 3\n=========\n2026-03-01\n\n{CLEAN}\nExported by Ann",
    "numbered-title": f"2 games of mine\n{CLEAN}",
    "title-that-reads-as-drops": f"Cafe\n{CLEAN}",
    "year": f"2026\n{CLEAN}",
    "bracketed-title": f"[Games]\n{CLEAN}",
    "titles-between": CLEAN.replace("[Format", "Round 2\n[Format"),
    "titles-and-no-results": CLEAN.replace(" 0-1\n", "\n").replace("[Format", "Round 2\n[Format"),
    "joined-files": CLEAN.replace("[Format", "\ufeff[Format") + "\x1a",
    "remarks": CLEAN.replace("[First", "# who played\n[First"),
    "other-spellings": CLEAN.replace("First", "red").replace("resignation", "Resigned"),
    "dashes": CLEAN.replace("0-1", "0\u20131"),
    "numbered": CLEAN.replace("4 4 {too soon} p4", "1. d, D2; 2.\n{too\nsoon} pop\n4"),
    "no-format": CLEAN.replace('[Format "fourfold 1"]\n', ""),
}


class Trickle(io.RawIOBase):
    def __init__(self, data):
        self._data = io.BytesIO(data)

    def read(self, size):
        return self._data.read(1)


class Endless(io.RawIOBase):
    def __init__(self, text):
        self._data = text.encode()

    def read(self, size):
        return self._data


@pytest.mark.parametrize("form", FORMS)
def test_a_file_reads_the_same_however_it_was_saved(form):
    assert list(read_records(FORMS[form])) == RECORDS


def test_paths_and_streams_are_read(tmp_path):
    path = tmp_path / "games.txt"
    path.write_bytes(FORMS["crlf"].encode("utf-16"))
    for source in (path, Trickle(path.read_bytes()), io.StringIO(CLEAN)):
        assert list(read_records(source)) == RECORDS


@pytest.mark.parametrize(
    ("text", "rules", "expected"),
    [
        ("4453", None, Game("pop-out", "4 4 5 3")),
        ("1. 4 4\n\n2. p4\n", None, Game("pop-out", "4 4 p4")),
        ("My best game\nd d c", "standard", Game("standard", "4 4 3")),
        ("Tuesday\nStandard, size=10x10:\n10 1", None, Game("standard,size=10x10", "10 1")),
        ("Rules: anti\nTuesday\n4 3", None, Game("anti", "4 3")),
        ("Pop 10\n1 2", None, Game("pop-ten", "1 2")),
        ("dd\ncc\n3", None, Game("pop-out", "4 4 3 3 3")),
        ("dd", None, Game("pop-out", "4 4")),
        ('[First "Ann"]\n4', "anti", Game("anti", "4")),
        ('[Rules "anti"]\n4', "standard", Game("anti", "4")),
    ],
)
def test_a_bare_list_of_moves_is_a_game(text, rules, expected):
    assert [record.game for record in read_records(text, rules=rules)] == [expected]


def test_bare_games_are_parted_by_their_titles():
    records = read_records("Game 1\n4 4\n\nGame 2\nAnti\n5 3\n")
    assert [record.game for record in records] == [Game("pop-out", "4 4"), Game("anti", "5 3")]


def test_marks_after_a_move_and_a_comment_after_the_result_are_kept():
    assert read_record("4! 4?? {why} 3 1-0 {bye}").comments == {1: "!", 2: "?? why", 3: "bye"}


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        ('[Rules "standard"]\n4 4 4\n4 4 4\n4 *', 4, 'move 7, "4": column 4 is full'),
        ('[Rules "standard"]\n4 4\nfour 3 *', 3, 'move 3, "four": that is no move'),
        ('[Rules "standard"]\n4\n\nfour five\n3 *', 4, 'move 2, "four": that is no move'),
        ('[First "a"]\n[Rules "chess"]\n4 *', 2, 'there is no game "chess"'),
        ('[Rule "standard"]\n4 *', 1, "doesn't name its rules"),
        ("4 4 3 *", 1, "doesn't name its rules"),
        ('[Rules "anti"]\n[First "a\n4 *', 2, "is not a tag"),
        ('[Rules "anti"]\n[Rules "anti"]\n4 *', 2, "given twice"),
        ('[Rules "anti"]\n4 {never\nclosed *', 2, "no closing }"),
        ('[Format "fourfold 3"]\n[Rules "anti"]\n4 *', 1, "needs a newer Fourfold"),
        ('[Rules "anti"]\n[Result "won"]\n4', 2, 'not "won"'),
        ('[Rules "anti"]\n[Result "1-0"]\n4 0-1', 2, "both as 0-1 and as 1-0"),
        ('[Rules "anti"]\n[Reason "timeout"]\n4 *', 2, "needs a result"),
        ('[Rules "standard"]\n1122334\n0-1', 3, "but the moves say: Red wins"),
        ('[Rules "standard"]\n[Result "1-0"]\n[Reason "line"]\n1122', 2, "don't finish"),
        pytest.param(f'[Rules "anti"]\n{{{"x" * 3 * MAX_GAME_LENGTH}}} *', 2, "at most", id="long"),
    ],
)
def test_a_bad_game_is_reported_with_its_line_and_the_others_are_read(bad, line, cause):
    errors = []
    assert list(read_records(f"{CLEAN}{bad}\n{CLEAN}", on_error=errors.append)) == RECORDS * 2
    [error] = errors
    assert cause in error.cause
    assert str(error).startswith(f"line {CLEAN.count(chr(10)) + line} (game 3): ")


def test_without_a_handler_the_error_comes_after_the_good_games():
    records = read_records(f'[Rules "anti"]\n9\n{CLEAN}')
    assert list(islice(records, 2)) == RECORDS
    with pytest.raises(RecordError, match="line 2"):
        next(records)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "there is no game"),
        ("Dear Ann, here it is", "neither a tag nor moves"),
        ("4 four\n3 3", 'move 2, "four"'),
        ("games.txt", "give a Path"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "not a text file"),
        (None, "not NoneType"),
    ],
)
def test_what_is_no_record_is_refused(source, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(source)


def test_one_game_is_picked_by_its_number():
    assert read_record(f'[Rules "anti"]\n9\n{CLEAN}', number=3) == RECORDS[1]
    with pytest.raises(RecordError, match="no game 3, of 2"):
        read_record(CLEAN, number=3)


def test_a_stream_is_read_in_constant_memory():
    def peak(games):
        tracemalloc.start()
        try:
            assert sum(1 for _ in islice(read_records(Endless(CLEAN * 10)), games)) == games
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(10)
    assert peak(1000) < peak(100) + 150_000  # the records themselves would take megabytes


@given(st.lists(st.sampled_from([*CLEAN.split(), *'\n{}[]"\\*!%', "1-0", "é", "\0", "pop"])))
def test_any_jumble_gives_records_or_record_errors(words):
    errors = []
    records = list(read_records(" ".join(words), on_error=errors.append))
    assert all(read_record(str(record)) == record for record in records)
    assert all(error.line >= 1 for error in errors)
