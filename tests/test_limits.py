"""Each figure in docs/limits.md is that of the constant which its row names."""

import re
from importlib import import_module

import pytest

from fourfold.server import limits
from fourfold.server.site.files import STATIC
from tests.programs import ROOT

PAGE = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\|.*\| (.*) <!-- (.*) --> \|$", PAGE, re.MULTILINE)
UNITS = {
    "": 1,
    "KB": 1 << 10,
    "MB": 1 << 20,
    "ms": 0.001,
    "minute": 60,
    "hour": 3600,
    "day": 86_400,
}
NOT_LIMITS = {"MINUTE", "HOUR", "DAY", "CROWD", "HEARTBEAT", "STUDY_NICENESS"}


def figures_in(text):
    found = re.findall(rf"(\d+(?:,\d{{3}})*)(?: ({'|'.join(filter(None, UNITS))}))?", text)
    return [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in found]


def figures_of(constant):
    module, _, name = constant.rpartition(":")
    if module.endswith(".js"):
        script = (STATIC / "js" / module).read_text(encoding="utf-8")
        return [int(re.search(rf"const {name} = (\d+)", script)[1])]
    value = getattr(import_module(f"fourfold.{module or 'server.limits'}"), name)
    if isinstance(value, range):
        return [value[0], value[-1]]
    return list(value.values()) if isinstance(value, dict) else [value]


@pytest.mark.parametrize(("text", "constants"), ROWS, ids=[row[1].split()[0] for row in ROWS])
def test_a_row_gives_the_figures_in_the_code(text, constants):
    assert figures_in(text) == [n for name in constants.split() for n in figures_of(name)]


def test_every_row_names_its_constants_and_every_limit_of_the_server_has_a_row():
    assert len(ROWS) == PAGE.count("\n| ") - 1
    named = {name for _, constants in ROWS for name in constants.split()}
    assert set(filter(str.isupper, vars(limits))) - named == NOT_LIMITS
