"""A faulty file of puzzles is refused with the place and the cause."""

import json

import pytest

from fourfold import FourfoldError
from fourfold.puzzles import read_collection, shipped


def written(tmp_path, change):
    lines = [json.loads(line) for line in str(shipped("standard")).splitlines()]
    change(lines)
    (tmp_path / "mine.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return tmp_path / "mine.jsonl"


def test_an_illegal_stored_answer_names_the_file_and_the_puzzle(tmp_path):
    path = written(tmp_path, lambda lines: lines[3]["steps"][""].update({"9": "right 2 1"}))
    with pytest.raises(FourfoldError, match=r'mine\.jsonl, puzzle 3: in the stored answer "9 1"'):
        read_collection(path)


@pytest.mark.parametrize("version", ["1", 0, None, True])
def test_a_version_that_is_no_number_is_not_called_newer(version, tmp_path):
    path = written(tmp_path, lambda lines: lines[0].update(version=version))
    with pytest.raises(FourfoldError, match="line 1: the version is a bare whole number"):
        read_collection(path)
