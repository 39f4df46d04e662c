import csv
import io
import json

import numpy as np
import pytest

from fourfold import FourfoldError, Game, Limit, lab
from fourfold.envs import Encoding
from fourfold.lab.labelling.book import has_book
from fourfold.notation import read_rules
from fourfold.rules import State
from fourfold.variants.standard import Standard

UCI = "b,b,b,b,b,b,b,b,b,b,b,b,x,o,b,b,b,b,x,o,x,o,x,o" + ",b" * 18
# Red wins at once in column 4; a bad line; Yellow can't stop both ends of the row.
LINES = "# a remark\n112233 18\n4444444\n\n7/7/7/7/2yy3/2rrr2 y\n"


def label(source, output, rules="standard", **options):
    return lab.label(rules, source, output, workers=1, **options)


def rows_of(source, **options):
    output = io.BytesIO()
    label(source, output, **options)
    return list(csv.DictReader(io.StringIO(output.getvalue().decode())))


def test_the_three_formats_say_the_same(tmp_path):
    errors, limit = [], Limit(plies=3)
    won, lost = rows_of(LINES, limit=limit, on_error=errors.append)
    assert [str(error) for error in errors] == ['line 3: move 7, "4": column 4 is full']
    assert [won[name] for name in ("line", "given", "result", "best")] == ["2", "18", "win", "4"]
    assert (won["plies_4"], won["estimate_4"], lost["result"], lost["plies"]) == (
        "1",
        "",
        "loss",
        "2",
    )
    label(LINES, tmp_path / "a.jsonl", limit=limit)
    first = json.loads((tmp_path / "a.jsonl").read_text().splitlines()[0])
    assert first["moves"]["4"] == {"result": "win", "plies": 1, "exact": True, "estimate": None}
    assert [move["result"] or "" for move in first["moves"].values()] == [
        won[f"result_{column}"] for column in range(1, 8)
    ]
    label(LINES, tmp_path / "a.npy", limit=limit)
    array = np.load(tmp_path / "a.npy")
    assert (array["result"].tolist(), array["line"].tolist()) == ([1, -1], [2, 5])
    assert (array["move_proven"] == np.isnan(array["move_estimate"])).all()
    assert (
        array["observation"][0] == Encoding("standard").observe(Game("standard", "112233"))
    ).all()


def test_an_estimate_is_never_given_as_a_result():
    [row] = rows_of("4 4", rules="pop-out,size=8x7", limit=Limit(plies=1))
    assert (row["result"], row["result_4"], row["estimate_p1"]) == ("", "", "")
    assert -1 < float(row["estimate_4"]) < 1


def test_the_book_and_the_search_agree_on_winners():
    lines = ["45461667", "35333571 -1", "112233", "11223344", "44444441", "4546166x", "12345671"]
    for source in ("\n".join(lines), f"{UCI},win\n112233\n{UCI}"):
        quick, searched = (rows_of(source, values=values) for values in ("winner", "position"))
        assert [list(row.values()) for row in quick] == [list(row.values())[:4] for row in searched]
    assert [row["result"] for row in quick] == ["win"] * 3


def test_the_book_goes_by_the_rules_and_not_by_the_name():
    class Renamed(Standard):
        name = "renamed"

    class HeadStart(Standard):
        def start(self):
            return State(own=1)

    assert has_book(read_rules("standard"))
    assert has_book(Renamed({}))
    assert not has_book(HeadStart({}))
    for rules in ("standard,size=8x7", "standard,line=5", "five-in-a-row,size=7x6", "pop-out"):
        assert not has_book(read_rules(rules))


def test_lines_keep_their_numbers_and_their_order_through_blocks_and_workers():
    output = io.BytesIO()
    source = "45461667\n" * 9000 + "112233\n\n" + "35333571\n" * 9000
    assert lab.label("standard", source, output, values="winner", workers=2).proven == 18_001
    rows = [line.split(",") for line in output.getvalue().decode().splitlines()[1:]]
    assert [int(row[1]) for row in rows] == [*range(1, 9002), *range(9003, 18_003)]
    assert rows[9000][2:] == ["112233", "win"]


def test_lines_are_read_as_a_spreadsheet_saves_them():
    quoted = ";".join(f'"{field}"' for field in f"{UCI},win".split(","))
    rows = rows_of(f"{quoted}\n,,,\n{UCI},win,\n112233,18\n112233\t18\n", values="position")
    assert [row["given"] for row in rows] == ["win", "win", "18", "18"]


def test_an_agent_is_told_how_often_it_keeps_the_result():
    # Column 4 wins; lets Yellow win first; and loses like any other.
    lines = "7/7/7/3r2y/3r2y/3r2y r\n7/7/7/ry5/ry5/ry5 r\n7/7/7/7/2yy3/2rrr2 y"
    counts = label(lines, io.BytesIO(), agent=lambda game: 4, limit=Limit(plies=4))
    assert (counts.judged, counts.kept, counts.critical, counts.critical_kept) == (3, 2, 2, 1)


def test_nothing_is_lost(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("112233")
    with pytest.raises(FourfoldError, match="holds the positions"):
        label(path, path)
    with pytest.raises(FourfoldError, match="no line holds a position"):
        label("hello", path)
    assert path.read_text() == "112233"
