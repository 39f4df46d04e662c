import asyncio
import os
import threading
from contextlib import closing

import pytest

from fourfold import FourfoldError
from fourfold.workers import JobFailedError, Pool, WorkerDiedError, in_order

JOBS = "tests.workers.jobs"


@pytest.fixture(scope="module")
def pool():
    with closing(Pool(1, niceness=3)) as pool:
        yield pool


def worker_id(pool):
    return pool.submit("os:getpid").result()


def first_parts(pool, job, count):
    async def run():
        parts = asyncio.Queue()
        task = asyncio.create_task(pool.run(f"{JOBS}:{job}", on_part=parts.put_nowait))
        first = [await parts.get() for _ in range(count)]
        task.cancel()
        await asyncio.wait([task])
        return first

    return asyncio.run(run())


@pytest.mark.skipif(not hasattr(os, "nice"), reason="this system has no niceness")
def test_a_job_runs_in_another_process_of_lower_priority(pool):
    assert worker_id(pool) != os.getpid()
    assert pool.submit(f"{JOBS}:niceness").result() == min(19, os.nice(0) + 3)


def test_a_job_that_nobody_waits_for_stops_and_its_worker_is_kept(pool):
    worker = worker_id(pool)
    assert first_parts(pool, "count", 3) == [0, 1, 2]
    assert worker_id(pool) == worker


def test_an_unwanted_job_that_will_not_stop_loses_its_worker(pool, monkeypatch):
    monkeypatch.setattr("fourfold.workers.process._GRACE", 0)
    worker = worker_id(pool)
    first_parts(pool, "hang", 1)
    assert worker_id(pool) != worker


def test_a_job_past_its_deadline_loses_its_worker(pool):
    worker = worker_id(pool)
    with pytest.raises(TimeoutError, match="deadline"):
        pool.submit(f"{JOBS}:hang", seconds=0.01).result()
    assert worker_id(pool) != worker


@pytest.mark.skipif(os.name == "nt", reason="a working folder cannot be deleted there")
def test_a_worker_starts_when_the_working_folder_cannot_be_entered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    with closing(Pool(1)) as fresh:
        assert fresh.submit("os:getcwd").result() == os.sep


def test_errors_come_back_and_the_worker_goes_on(pool):
    worker = worker_id(pool)
    with pytest.raises(FourfoldError, match="no such column"):
        pool.submit(f"{JOBS}:misplay").result()
    with pytest.raises(JobFailedError, match="ZeroDivisionError"):
        pool.submit("operator:truediv", 1, 0).result()
    assert worker_id(pool) == worker


def test_deaths_are_counted_until_a_job_succeeds(pool):
    with pytest.raises(WorkerDiedError, match="twice on one task: its process ended with status 3"):
        pool.submit(os._exit, 3).result()
    assert (pool.deaths, pool.deaths_in_a_row) == (2, 2)
    worker_id(pool)
    assert (pool.deaths, pool.deaths_in_a_row) == (2, 0)


def test_a_lower_rank_goes_first_and_a_cancelled_job_leaves_the_queue(pool):
    begun, stop = threading.Event(), threading.Event()
    pool.submit(f"{JOBS}:count", on_part=lambda _: begun.set(), stop=stop)
    begun.wait(60)
    late, dropped, early = (pool.submit("time:monotonic_ns", rank=rank) for rank in (2, 0, 1))
    dropped.cancel()
    assert pool.jobs == 3
    stop.set()
    assert early.result() < late.result()


def test_resting_ends_the_idle_workers(pool):
    worker = worker_id(pool)
    pool.rest()
    assert worker_id(pool) != worker


@pytest.mark.parametrize("count", [1, 2])
def test_results_come_in_the_order_of_their_tasks(count):
    assert list(in_order(abs, range(0, -40, -1), count)) == list(range(40))
