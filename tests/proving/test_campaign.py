"""A long proof: in many jobs, on several workers, and through kills."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from distributed import LocalCluster

from fourfold import FourfoldError, Game, Limit, Player, prove
from fourfold.engine.budget import Budget
from fourfold.engine.engine import guide_for
from fourfold.engine.solvers.numbers.prover import Prover
from fourfold.proofs import Proof, read_proof, verify
from fourfold.proofs.proof import LONGEST_WIN
from fourfold.proving import campaign
from fourfold.proving.errors import NotProvenError
from fourfold.proving.strategies import StrategyWriter
from fourfold.workers import Pool
from tests.programs import ROOT

GAME = Game("pop-out", "4 2")


@pytest.fixture(autouse=True)
def short_jobs(monkeypatch):
    monkeypatch.setattr(campaign, "JOB_SECONDS", 0.003)
    monkeypatch.setattr(campaign, "FIRST_SECONDS", 0)
    monkeypatch.setattr(campaign, "SAVE_SECONDS", 0)


def assert_won(proof):
    assert proof.winner == "first"
    assert verify(proof)[:2] == (proof.plies, len(proof.entries))


def test_a_limit_keeps_the_progress_and_a_torn_line_is_dropped(tmp_path):
    saved = tmp_path / "my.progress"
    with pytest.raises(NotProvenError, match="limit"):
        prove(GAME, Limit(nodes=5_000), resume=saved)
    before = saved.read_bytes()
    saved.write_bytes(before + b'{"attacker":0,"pa')
    assert_won(prove(GAME, resume=saved))
    assert saved.read_bytes().startswith(before + b'{"attacker"')
    whole = saved.read_bytes()
    assert_won(prove(GAME, resume=saved))
    assert saved.read_bytes() == whole  # no job was left to do


def test_progress_of_version_1_is_carried_on(tmp_path):
    saved = shutil.copy(ROOT / "tests/data/progress-1.jsonl", tmp_path)
    assert_won(prove(GAME, resume=saved))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":1', b'"version":2', "needs a newer Fourfold"),
        (b'"4 2"', b'"4 3"', "the progress of another proof"),
        (b"{", b"my notes ", "is not the progress of a proof"),
        (b'"path":[]', b'"path":["9"]', "is damaged"),
        (b'"numbers"', b'"numb', "is damaged"),
    ],
)
def test_other_files_are_refused_and_left_alone(old, new, message, tmp_path):
    content = (ROOT / "tests/data/progress-1.jsonl").read_bytes().replace(old, new, 1)
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(FourfoldError, match=message):
        prove(GAME, resume=tmp_path / "mine")
    assert (tmp_path / "mine").read_bytes() == content


def test_a_killed_worker_is_replaced(monkeypatch):
    pools, submit = [], Pool.submit

    def kill_on_the_third(pool, job, *arguments):
        pools.append(pool)
        return submit(pool, *((_die_once, job) if len(pools) == 3 else (job,)), *arguments)

    monkeypatch.setattr(Pool, "submit", kill_on_the_third)
    assert_won(prove(GAME, workers=2))
    assert pools[0].deaths


def _die_once(job, run, *arguments):
    mark = os.path.join(os.environ["XDG_DATA_HOME"], run.name)
    if not os.path.exists(mark):
        open(mark, "w").close()
        os.kill(os.getpid(), signal.SIGKILL)
    return job(run, *arguments)


def test_a_cluster_shares_the_work():
    options = {"processes": False, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, threads_per_worker=1, protocol="tcp", **options) as cluster:
        assert_won(prove(GAME, cluster=cluster.scheduler_address))


def test_the_command_resumes_after_a_kill(tmp_path):
    hurried = (
        "import sys; from fourfold.proving import campaign as c; from fourfold.cli import main;"
        "c.JOB_SECONDS, c.SAVE_SECONDS = 0.003, 0; main()"
    )
    command = [sys.executable, "-c", hurried, "prove", "pop-out", "4 2", "--workers", "1"]
    with subprocess.Popen(command, cwd=tmp_path) as first:
        while first.poll() is None and not any(
            p.stat().st_size for p in tmp_path.glob("*.progress")
        ):
            time.sleep(0.005)
        first.kill()
    second = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Resuming from pop-out-" in second.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["pop-out.proof"]
    assert_won(read_proof(tmp_path / "pop-out.proof"))


def test_a_table_too_small_to_keep_its_wins_still_gives_a_strategy_without_circles():
    proof, budget = Proof(GAME, Player.FIRST, LONGEST_WIN, {}), Budget(Limit())
    prover = Prover(GAME.variant, guide_for(GAME.variant), 1 << 15, frozenset())
    plies = StrategyWriter(proof, prover, budget).write(GAME.state)
    assert verify(proof).plies <= plies
