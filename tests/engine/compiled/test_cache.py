"""The compile cache never serves old rules, and losing it costs only a compile."""

import os
import shutil

import pytest

from tests.programs import run_python

# A small kernel, since each miss compiles. It prints the answer, and whether it was a hit.
PROBE = """
import sys
from pathlib import Path

from fourfold import Game
from fourfold.engine.compiled import kernel, on_compile
from fourfold.rules import State


@kernel
def moves(rules, state: State):
    return rules.moves(state)


game = Game("narrow")
if sys.argv[1:]:
    edited = Path(sys.argv[1])
    edited.write_text(edited.read_text().replace("COLUMNS = 1", "COLUMNS = 2"))
compiles = []
with on_compile(compiles.append):
    answer = moves(game.variant.rules, game.state).bit_count()
print(answer, not compiles)
"""
NARROW = """
from typing import NamedTuple

from fourfold.rules import Grid
from fourfold.variants import standard

from .limits import COLUMNS


class NarrowRules(NamedTuple):
    board: Grid

    def moves(self, state):
        return self.board.floor & (self.board.bit(COLUMNS * self.board.stride) - 1)


class Narrow(standard.Standard):
    name, aliases = "narrow", ()

    def build(self):
        return NarrowRules(self.grid())
"""


class Site:
    """A plug-in game with a helper module, and a cache folder of its own."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        self.variant, self.helper = folder / "games/narrow.py", folder / "games/limits.py"

    def probe(self, *arguments, **environment):
        answer, hit = run_python(
            "-B",
            self.folder / "probe.py",
            *arguments,
            FOURFOLD_CACHE=self.cache,
            FOURFOLD_VARIANTS=self.variant.parent,
            **environment,
        ).stdout.split()
        return int(answer), "hit" if hit == "True" else "miss"

    def edit(self, file, old, new):
        """Without a change of size or date, which is all that Numba's own cache looks at."""
        before = file.stat()
        file.write_text(file.read_text().replace(old, new))
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("warm"))
    site.variant.parent.mkdir()
    site.variant.write_text(NARROW)
    site.helper.write_text("COLUMNS = 1\n")
    (site.folder / "probe.py").write_text(PROBE)
    assert site.probe() == (1, "miss")
    return site


@pytest.fixture
def site(warm, tmp_path):
    return Site(shutil.copytree(warm.folder, tmp_path / "copy"))


def test_an_edit_to_a_variant_is_seen(site):
    assert site.probe() == (1, "hit")
    site.edit(site.variant, "floor &", "cells &")
    assert site.probe() == (6, "miss")


def test_an_edit_to_what_a_variant_imports_is_seen(site):
    site.edit(site.helper, "1", "3")
    assert site.probe() == (3, "miss")


def test_an_edit_between_the_import_and_the_compile_is_seen_next_time(site):
    assert site.probe(site.helper)[0] == 1
    assert site.probe() == (2, "miss")


def test_a_damaged_cache_is_rebuilt(site):
    (file,) = site.cache.rglob("*.nbc")
    whole = file.read_bytes()
    for damaged in (whole[:100], whole[:1024] + bytes(4096) + whole[5120:]):
        file.write_bytes(damaged)
        assert site.probe() == (1, "miss")
    assert site.probe() == (1, "hit")


def test_two_kinds_of_processor_keep_their_own_code(site):
    assert site.probe(NUMBA_CPU_NAME="generic") == (1, "miss")
    assert len(list(site.cache.rglob("*.nbc"))) == 2
    assert site.probe() == (1, "hit")


def test_a_cache_folder_that_cannot_be_written_is_done_without(site):
    shutil.rmtree(site.cache)
    site.cache.write_text("")  # unlike a read-only folder, this stops root too
    assert site.probe() == (1, "miss")
