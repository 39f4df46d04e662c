import json

import pytest

from fourfold import FourfoldError, Game, Outcome, Record, read_record, read_records
from fourfold.records import other_readings, read_pasted
from tests.games import table

AFTER_4_5 = "7/7/7/7/7/3ry2 r"
PONS = "67152117737262713366376314254"


def episode(*columns, last="DONE"):
    steps = [[{"action": 0, "status": "ACTIVE"}, {"action": 0, "status": "INACTIVE"}]]
    for ply, column in enumerate(columns):
        mover = {"action": column, "status": last if ply == len(columns) - 1 else "INACTIVE"}
        steps.append([mover, {"action": 0, "status": "ACTIVE"}][:: -1 if ply % 2 else 1])
    shape = {"columns": 8, "rows": 7, "inarow": 5}
    return {"configuration": shape, "info": {"TeamNames": ["Ann", "Bo"]}, "steps": steps}


# For each row of pasted.tsv: the moves to each game's position, or words of the refusal; and the
# other reading that a warning names.
EXPECTED = [
    (["45"], None),
    (["4532"], None),
    (["45"], None),
    (["4 4 p4 3"], None),
    ("the disc at d2 has nothing under it", None),
    ("whose turn is it", None),
    (["44", "4453", "45"], None),
    (["4453"], None),
    ("seem to count from 0", "from-0"),
    (["3444"], None),
    (["451355"], None),
    (["445"], None),
    (["4453"], None),
    ([f"{PONS}6"], "positions"),
    (["4546166735333571"], "positions"),
    (["3y3/3r3/3y3/3r3/2yy3/2rr3 r"], None),
    (["4 8"], None),
]
DESCRIBED = {
    "whatever print(game) shows": str(Game("pop-out", "4 4 p4 3")),
    "a board with no word on whose turn it is": ".......\n" * 5 + "...XO..",
    "a Kaggle episode's JSON": json.dumps(episode(3, 7), indent=1),
}


@pytest.mark.parametrize(("row", "expected"), list(zip(table("pasted.tsv"), EXPECTED, strict=True)))
def test_what_people_paste_from_other_tools(row, expected):
    (rules, written, where, _), (games, other) = row, expected
    text = DESCRIBED.get(written, written.replace("\\n", "\n"))
    assert [each.reading for each in other_readings(text, rules)] == [other] * bool(other)
    readers = [
        lambda: [record.game for record in read_pasted(text.encode("utf-16"), rules).records]
    ]
    if where in ("board", "anywhere"):
        readers.append(lambda: [Game(rules, start=text)])
    if where in ("moves", "anywhere"):
        readers.append(lambda: [Game(rules, text)])
    if where != "board":
        readers.append(lambda: [record.game for record in read_records(text, rules=rules)])
    rules_read = "standard,size=8x7,line=5" if "Kaggle" in written else rules
    for read in readers:
        if isinstance(games, str):
            with pytest.raises(FourfoldError, match=games):
                read()
        else:
            assert [game.position for game in read()] == [
                Game(rules_read, moves).position for moves in games
            ]


@pytest.mark.parametrize(
    ("text", "reading", "kind", "games"),
    [
        ("[3, 2, 0, 2]", "from-0", "moves", [Game("standard", "4313")]),
        (f"{PONS} 6", "positions", "positions", [Game("standard", PONS)]),
        ("4546\n3533", "positions", "positions", [Game("standard", m) for m in ("4546", "3533")]),
        (f"{AFTER_4_5}\n3 2", None, "position", [Game("standard", "3 2", start=AFTER_4_5)]),
        (f"{AFTER_4_5}\n{AFTER_4_5}", None, "positions", [Game("standard", start=AFTER_4_5)] * 2),
        ("1212\n2121\n1212\n6767", None, "moves", [Game("standard", "1212212112126767")]),
        (
            "http://localhost/analysis?rules=pop-out&start=7%2F7/7/7/7/3ry2+r&moves=p4",
            None,
            "link",
            [Game("pop-out", "p4", start=AFTER_4_5)],
        ),
    ],
)
def test_the_kind_is_told_and_a_reading_can_be_picked(text, reading, kind, games):
    pasted = read_pasted(text, "standard", reading)
    assert (pasted.kind, [record.game for record in pasted.records]) == (kind, games)


def test_a_record_with_a_start_has_a_version_that_the_first_release_refuses():
    record = Record(Game("pop-out", "p4", start=AFTER_4_5))
    assert str(record).startswith(f'[Format "fourfold 2"]\n[Rules "pop-out"]\n[FEN "{AFTER_4_5}"]')
    assert read_record(str(record)) == record
    assert str(Record(Game("pop-out", "4"))).startswith('[Format "fourfold 1"]')


def test_in_the_first_format_a_fen_tag_stays_text():
    record = Record(Game("standard", "3 2"), {"FEN": AFTER_4_5})
    pasted = read_pasted(str(record))
    assert (pasted.records, pasted.warnings[0].reading) == ([record], "fen")
    assert read_pasted(str(record), reading="fen").records[0].game.start == AFTER_4_5


def test_a_kaggle_agent_that_fails_has_lost():
    record = read_record(json.dumps(episode(3, None, last="TIMEOUT")))
    assert (record.outcome, record.tags["Second"]) == (Outcome("first", "timeout"), "Bo")
    with pytest.raises(FourfoldError, match="no ConnectX episode"):
        read_record('{"steps": 3}')


def test_accents_that_come_late_or_from_a_joined_file_are_kept():
    game = '[Rules "anti"]\n[First "Zoë “Z”"]\n4 *\n'
    data = b"\n" * 100_000 + game.encode() + game.encode("cp1252")
    assert [record.tags["First"] for record in read_records(data)] == ["Zoë “Z”"] * 2
    assert read_record("Zoë\n4 4 5 3".encode("cp1252")).game.notation == "4 4 5 3"
    assert read_record("4 {½} ½-½".encode()).comments == {1: "½"}


@pytest.mark.parametrize(
    "title", ["Ann/Bo/Cy/Di", "2026/03/01/final", "https://example.org/?pos=12"]
)
@pytest.mark.parametrize("tags", ["", '[Rules "pop-out"]\n'])
def test_a_title_is_not_taken_for_a_game(title, tags):
    assert read_pasted(f"{title}\n{tags}4 4").records == [Record(Game("pop-out", "4 4"))]
