"""Whole trainings, on a board small enough to take a second."""

from dataclasses import replace

import pytest
from distributed import LocalCluster

from fourfold.engine.net.library import weights_for
from fourfold.engine.net.weights import WeightsError
from fourfold.notation import read_rules
from fourfold.training import rounds, trainer
from fourfold.training.checkpoint import read_checkpoint
from fourfold.training.matches import Score
from fourfold.workers import open_workers

SMALL = read_rules("standard,size=5x4,line=3")
COURSE = trainer.Course(SMALL, minutes=1, rounds=3, seed=1, fresh=False, pairs=2)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(rounds, "ROUND_NODES", 5_000)


@pytest.fixture
def winning(monkeypatch):
    """Every new net counts as better, so that a test needs no long training."""
    monkeypatch.setattr(Score, "is_better", True)


def train(course=COURSE, show=lambda words: None, count=1, cluster=None):
    told = []
    with open_workers(count, cluster) as workers:
        return trainer.train(course, workers, show, told.append), told


def interrupt(course=COURSE):
    def press_ctrl_c(words):
        if not words.startswith("0%"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(course, press_ctrl_c)


def test_a_seed_makes_the_same_net_and_the_file_says_how(quick, winning):
    sums = []
    for seed in (2, 1, 1):
        train(replace(COURSE, seed=seed, fresh=True))
        sums.append(weights_for(SMALL).checksum)
    assert sums[0] != sums[1] == sums[2]
    _, told = train(replace(COURSE, seed=5))
    assert told == ["Going on from the net in use."]
    assert weights_for(SMALL).command == (
        f"fourfold train {SMALL.full_name} --rounds 3 --seed 1 --workers 1 --fresh; "
        f"fourfold train {SMALL.full_name} --rounds 3 --seed 5 --workers 1"
    )


def test_a_net_that_loses_its_match_is_not_kept(quick, nets):
    outcome, _ = train(replace(COURSE, variant=read_rules("standard"), rounds=1, fresh=True))
    assert outcome.score.share < 0.5
    assert (outcome.file, list(nets.iterdir())) == (None, [])


def test_it_resumes_after_ctrl_c(quick, winning, nets):
    interrupt()
    stopped = read_checkpoint(trainer.checkpoint_file(SMALL), SMALL)
    outcome, told = train()
    assert told[0].startswith("Resuming after 2 rounds")
    assert stopped.positions < outcome.positions < 2 * stopped.positions
    assert list(nets.iterdir()) == [outcome.file]


def test_a_damaged_checkpoint_is_refused_until_a_fresh_start(quick, winning):
    interrupt()
    file = trainer.checkpoint_file(SMALL)
    with pytest.raises(WeightsError, match="for other rules"):
        read_checkpoint(file, read_rules("anti"))
    whole = file.read_bytes()
    for damaged in (b"", whole[:5000], whole[:9000] + b"oops" + whole[9004:]):
        file.write_bytes(damaged)
        with pytest.raises(WeightsError, match="is damaged; --fresh starts again"):
            train()
    assert train(replace(COURSE, fresh=True))[0].file


def test_training_replaces_a_damaged_net(quick, winning, nets):
    train()[0].file.write_bytes(b"oops")
    outcome, told = train()
    assert "a better net will replace it" in told[0]
    assert (outcome.holder, weights_for(SMALL).rules) == (None, SMALL.full_name)


def test_a_pool_and_a_cluster_make_the_same_net(winning):
    course = replace(COURSE, rounds=2, fresh=True)
    train(course, count=2)
    pooled = weights_for(SMALL).checksum
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with LocalCluster(n_workers=1, processes=False, protocol="tcp", **options) as cluster:
        train(course, cluster=cluster.scheduler_address)
    assert weights_for(SMALL).checksum == pooled
