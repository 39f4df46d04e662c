import shlex
import sys

import pytest

from fourfold import FourfoldError, lab
from tests.cli.conftest import run  # noqa: F401
from tests.programs import ROOT


def faulty(fault):
    return f"ugi:{shlex.join([sys.executable, str(ROOT / 'tests/ugi/faulty.py'), fault])}"


@pytest.mark.parametrize(
    ("fault", "seconds", "reason"),
    [
        ("hang", 0.2, "timeout"),
        ("die", 20, "crash"),
        ("flood", 20, "flood"),
        ("illegal", 20, "ill"),
    ],
)
def test_a_faulty_program_loses_that_game_and_the_match_goes_on(fault, seconds, reason):
    report = lab.match(
        "standard", faulty(fault), "random", pairs=1, move_seconds=seconds, workers=1
    )
    assert report["losses"] == 2
    assert [each["reason"][: len(reason)] for each in report["forfeits"]] == [reason] * 2


def test_a_program_that_cannot_start_is_refused():
    with pytest.raises(FourfoldError, match=r"cannot load .*no-such-engine"):
        lab.match("standard", "ugi:./no-such-engine", "random", workers=1)


def test_our_own_engine_plays_from_a_start_as_an_outside_program():
    ours = f"ugi:{shlex.quote(sys.executable)} -m fourfold engine pop-ten --level easy"
    start = "7/r5y/yryryry/ryryryr/yryryry/rrrryyy r red-kept=6 yellow-kept=6"
    report = lab.match("pop-ten", f"ours={ours}", "random", pairs=1, start=start, workers=1)
    assert (report["games"], report["forfeits"], report.settings["player"]) == (2, [], "ours")


def test_a_program_plays_in_the_terminal(run):  # noqa: F811
    out = run("play", "standard", "--against", faulty("none"), typed="4\nquit\n").out
    assert "Yellow dropped in column 1." in out
    out = run("play", "standard", "--against", faulty("die"), typed="4\nquit\n").out
    assert "Red wins by abandonment." in out
