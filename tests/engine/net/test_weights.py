"""A net's file, and which one the engine uses."""

import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fourfold import Game, Limit
from fourfold.engine.net.chances import KNOTS, Chances
from fourfold.engine.net.library import SHIPPED, file_name, weights_for
from fourfold.engine.net.weights import WeightsError, read_weights, write_weights
from fourfold.notation import read_rules

SAMPLE = Path(__file__).parents[2] / "data/net-1.net"
SMALL = read_rules("standard,size=5x4")


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Where the user's net for SMALL would be."""
    monkeypatch.setenv("FOURFOLD_NETS", str(tmp_path))
    return tmp_path / file_name(SMALL)


def test_a_file_of_version_one_is_read_and_written_alike(own):
    weights = read_weights(SAMPLE, SMALL)
    assert weights.command.startswith("fourfold train standard,size=5x4 --rounds")
    write_weights(own, weights)
    again = read_weights(own, SMALL)
    assert (again.checksum, again.chances) == (97116951, weights.chances)


def test_a_file_that_is_cut_short_lengthened_or_changed_is_refused(own):
    whole = SAMPLE.read_bytes()
    places = range(20, len(whole), len(whole) // 25)
    flipped = (whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in places)
    for damaged in (whole[:-1], whole + b"\0", *(whole[:at] for at in places), *flipped):
        own.write_bytes(damaged)
        with pytest.raises(WeightsError, match="is damaged; remove it, or run: fourfold train"):
            read_weights(own, SMALL)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "is not a Fourfold net"),
        (b"fourfold net 2\n", "is a net of version 2, and this is version 1"),
        (b"fourfold net 1\n" + zlib.compress(b"[]\n"), "is damaged"),
        (b"fourfold net 1\n" + zlib.compress(bytes(2 << 20)), "is damaged"),
    ],
    ids=["empty", "newer", "no facts", "huge"],
)
def test_what_is_no_net_is_refused_with_the_cause(own, content, why):
    own.write_bytes(content)
    with pytest.raises(WeightsError, match=why):
        read_weights(own, SMALL)


def test_a_net_for_other_rules_or_another_board_is_refused(own):
    with pytest.raises(WeightsError, match='a net for "standard,size=5x4", not for pop-out'):
        read_weights(SAMPLE, read_rules("pop-out"))
    write_weights(own, replace(read_weights(SAMPLE, SMALL), numbers=np.zeros(128, np.int16)))
    with pytest.raises(WeightsError, match="for another board"):
        read_weights(own, SMALL)


def test_a_running_engine_takes_up_a_new_net_and_refuses_a_damaged_one(general, own):
    game, limit = Game(SMALL), Limit(nodes=200)
    medium = general.choose(game, "medium", seed=1)
    assert general.solve(game, limit).chances is None
    shutil.copy(SAMPLE, own)
    verdict = general.solve(game, limit)
    assert verdict.chances == weights_for(SMALL).chances.at(verdict.estimate)
    assert verdict.chance_for("second") == verdict.chances[1]
    own.write_bytes(b"oops")
    with pytest.raises(WeightsError, match="is not a Fourfold net"):
        general.choose(game, "hard")
    assert general.choose(game, "medium", seed=1) == medium


def test_the_users_net_comes_before_the_shipped_one(own):
    anti = read_rules("anti")
    write_weights(own.with_name("anti.net"), replace(weights_for(anti), command="mine"))
    assert weights_for(anti).command == "mine"
    assert weights_for(read_rules("anti,size=7x7")) is None


@pytest.mark.parametrize("file", sorted(SHIPPED.glob("*.net")), ids=lambda file: file.stem)
def test_a_shipped_net_is_small_and_says_how_it_was_made(file):
    weights = read_weights(file, read_rules(file.stem))
    assert file.stat().st_size < 300_000
    assert weights.command.startswith(f"fourfold train {file.stem} --rounds ")
    first, second = zip(*map(weights.chances.at, np.linspace(-0.99, 0.99, 41)), strict=True)
    assert first[0] < 0.1 < 0.85 < first[-1] < 1
    assert second[-1] < 0.1 < 0.85 < second[0] < 1


def test_chances_lie_between_their_knots_and_never_pass_one_together():
    chances = Chances(tuple((1 + knot) / 2 for knot in KNOTS), (0.4,) * len(KNOTS))
    assert chances.at(-0.5) == (0.25, 0.4)
    assert chances.at(0.8) == (0.9, 0.1)
