import io
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold import (
    Game,
    Outcome,
    Player,
    Record,
    RecordError,
    read_record,
    read_records,
    write_records,
)
from fourfold.records import MAX_GAME_LENGTH
from tests.games import NAMES, played

ANY_TEXT = st.text(
    st.characters(codec=None, exclude_categories=()) | st.sampled_from('\\"{}[] \n”')
)


def test_a_record_is_written_in_the_style_of_pgn():
    resigned = Outcome(Player.SECOND, "resignation")
    record = Record(Game("Pop Out", "44p4"), {"first": 'A "B"'}, {2: "Hm {}"}, resigned)
    assert str(record).splitlines() == [
        '[Format "fourfold 1"]',
        '[Rules "pop-out"]',
        r'[First "A \"B\""]',
        '[Result "0-1"]',
        '[Reason "resignation"]',
        "",
        r"4 4 {Hm {\}} p4 0-1",
    ]
    assert record.status() == "Yellow wins by resignation."


@pytest.mark.parametrize("rules", [*NAMES, "pop-out,size=12x9,double-four=popper"])
def test_whole_games_round_trip(rules):
    records = [Record(played(rules, seed)) for seed in range(3)] + [Record(Game(rules))]
    stream = io.BytesIO()
    assert write_records(records, stream) == 4
    assert list(read_records(stream.getvalue())) == records
    assert all(record.outcome for record in records[:3])


@pytest.mark.parametrize(
    "outcome",
    [
        Outcome(Player.FIRST, "resignation"),
        Outcome(None, "agreement"),
        Outcome(Player.SECOND, "timeout"),
        Outcome(Player.FIRST, "abandonment"),
        Outcome(None, "abandonment"),
        None,
    ],
)
def test_an_early_ending_survives(outcome):
    assert read_record(str(Record(Game("anti", "1 2"), outcome=outcome))).outcome == outcome


@given(name=ANY_TEXT, comment=ANY_TEXT)
def test_any_text_round_trips_and_is_written_without_control_codes(name, comment):
    record = Record(Game("standard", "4 4"), {"First": name}, dict.fromkeys(range(3), comment))
    assert str(record).replace("\n", "").isprintable()
    assert list(read_records(f"{record}\n{record}".encode())) == [record, record]


def test_a_record_keeps_the_history_that_repetition_needs():
    game = read_record(str(Record(Game("pop-out", "1 2 p1 p2 1 2 p1")))).game
    game.play("p2")
    assert game.outcome == Outcome(None, "repetition")


def test_later_moves_leave_a_record_alone():
    game = Game("standard", "4")
    record = Record(game)
    game.play(3)
    assert record.game.notation == "4"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"tags": {"two words": ""}}, "one short word"),
        ({"tags": {"result": "1-0"}}, "comes from"),
        ({"tags": {"First": "a", "Red": "b"}}, "twice"),
        ({"tags": {"Round": 3}}, "takes text"),
        ({"comments": {2: "late"}}, "ply 0 to 1"),
        ({"comments": {0: "x" * MAX_GAME_LENGTH}}, "at most 200,000"),
        ({"outcome": Outcome(Player.FIRST, "line")}, "don't finish"),
        ({"outcome": Outcome(None, "resignation")}, "needs a winner"),
    ],
)
def test_what_could_not_be_read_back_is_not_written(arguments, cause):
    with pytest.raises(RecordError, match=cause):
        str(Record(Game("standard", "4"), **arguments))


def test_a_file_can_be_rewritten_from_itself_and_a_failure_leaves_it_whole(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("44 * 453 *")
    assert write_records(read_records(path), path) == 2
    assert [record.game.notation for record in read_records(path)] == ["4 4", "4 5 3"]
    before = path.read_bytes()
    with pytest.raises(RecordError):
        write_records(read_records("1 * 9 *"), path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_games_are_written_as_records_to_any_kind_of_stream():
    game = Game("anti", "4 3")
    for mode in ("w+", "w+b"):
        with tempfile.NamedTemporaryFile(mode) as file:  # a wrapper, and no io class
            write_records([game], file)
            file.seek(0)
            assert read_record(file) == Record(game)


def test_a_winner_may_be_given_as_text():
    assert Record(Game(), outcome=Outcome("first", "timeout")).status() == "Red wins on time."
    with pytest.raises(RecordError, match='not "red"'):
        Record(Game(), outcome=Outcome("red", "timeout"))
