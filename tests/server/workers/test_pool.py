import asyncio
import os
from contextlib import aclosing

import pytest

from fourfold import FourfoldError
from fourfold.server.refusals import BusyError
from fourfold.server.workers.pool import JobFailedError, Pool

JOBS = "tests.server.workers.jobs"


@pytest.fixture(scope="module")
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture(scope="module")
def pool(run):
    pool = Pool(1, queue=1, niceness=3)
    yield pool
    run(pool.close())


def worker_id(pool):
    return pool.run("os:getpid", seconds=60)


async def first_parts(pool, job, count):
    async with aclosing(pool.stream(f"{JOBS}:{job}", seconds=60)) as parts:
        return [await anext(parts) for _ in range(count)]


@pytest.mark.skipif(not hasattr(os, "nice"), reason="this system has no niceness")
def test_a_job_runs_in_another_process_of_lower_priority(pool, run):
    assert run(worker_id(pool)) != os.getpid()
    assert run(pool.run(f"{JOBS}:niceness", seconds=60)) == min(19, os.nice(0) + 3)


@pytest.mark.parametrize(
    ("job", "parts"), [("count", [0, 1, 2]), ("search_until_unwanted", ["begun"])]
)
def test_a_job_that_nobody_waits_for_stops_and_its_worker_is_kept(pool, run, job, parts):
    worker = run(worker_id(pool))
    assert run(first_parts(pool, job, len(parts))) == parts
    assert run(worker_id(pool)) == worker


def test_an_unwanted_job_that_will_not_stop_loses_its_worker(pool, run, monkeypatch):
    monkeypatch.setattr("fourfold.server.workers.pool._GRACE", 0)
    worker = run(worker_id(pool))
    run(first_parts(pool, "hang", 1))
    assert run(worker_id(pool)) != worker


def test_a_job_past_its_deadline_loses_its_worker(pool, run):
    worker = run(worker_id(pool))
    with pytest.raises(JobFailedError, match="deadline"):
        run(pool.run(f"{JOBS}:hang", seconds=0.01))
    assert run(worker_id(pool)) != worker


@pytest.mark.skipif(os.name == "nt", reason="a working folder cannot be deleted there")
def test_a_worker_starts_when_the_working_folder_cannot_be_entered(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    fresh = Pool(1, queue=0)
    assert run(fresh.run("os:getcwd", seconds=60)) == os.sep
    run(fresh.close())


def test_errors_come_back_and_the_worker_goes_on(pool, run):
    worker = run(worker_id(pool))
    with pytest.raises(FourfoldError, match="no such column"):
        run(pool.run(f"{JOBS}:misplay", seconds=60))
    with pytest.raises(JobFailedError, match="ZeroDivisionError"):
        run(pool.run("operator:truediv", 1, 0, seconds=60))
    assert run(worker_id(pool)) == worker


def test_the_queue_is_bounded_and_a_cancelled_job_leaves_it(pool, run):
    async def crowd():
        async with aclosing(pool.stream(f"{JOBS}:count", seconds=60)) as running:
            await anext(running)
            waiting = asyncio.create_task(worker_id(pool))
            await asyncio.sleep(0)
            with pytest.raises(BusyError, match="busy"):
                await worker_id(pool)
            waiting.cancel()
            await asyncio.wait([waiting])
            return pool.jobs

    assert (run(crowd()), pool.jobs) == (1, 0)
