"""Worker processes behind a bounded queue. They start when first needed, and are replaced."""

import asyncio
from collections.abc import AsyncGenerator, Hashable
from contextlib import aclosing
from typing import Any

from fourfold.rules.errors import FourfoldError
from fourfold.server.refusals import BusyError
from fourfold.server.workers.worker import Worker

_GRACE = 5.0  # how long an unwanted job may take to stop before its worker is killed


class JobFailedError(Exception):
    """A job crashed, lost its worker or missed its deadline."""


class Pool:
    """A job is named "module:function", so the server needn't import it. Its arguments and
    results are pickled. A FourfoldError in it is raised here; a full queue raises BusyError.
    """

    def __init__(self, size: int, *, queue: int, niceness: int = 0, learning: float = 0) -> None:
        """`learning` is added to a deadline when the worker is new to the job's topic."""
        self.jobs = 0  # running or waiting
        self.workers: list[Worker] = []
        self._capacity = size + queue
        self._niceness, self._learning = niceness, learning
        self._slots = asyncio.Semaphore(size)
        self._idle: list[Worker] = []
        self._stopping: set[asyncio.Task[None]] = set()

    @property
    def full(self) -> bool:
        return self.jobs >= self._capacity

    async def run(self, job: str, *arguments: Any, seconds: float, topic: Hashable = None) -> Any:
        """What the function returns."""
        async with aclosing(self.stream(job, *arguments, seconds=seconds, topic=topic)) as parts:
            return ([part async for part in parts] or [None])[-1]

    async def stream(
        self, job: str, *arguments: Any, seconds: float, topic: Hashable = None
    ) -> AsyncGenerator[Any, None]:
        """What a generator function yields. Closing this drops the job, or stops it at its next
        yield. `seconds` count from its start. A worker that has met the `topic` is preferred.
        """
        if self.full:
            raise BusyError
        self.jobs += 1
        try:
            worker = await self._take(topic)
            kind = "part"
            try:
                worker.send((job, arguments))
                seconds += 0 if topic in worker.knows else self._learning
                deadline = asyncio.get_running_loop().time() + seconds
                while kind == "part":
                    kind, value = await _answer(worker, deadline)
                    if kind == "refused":
                        raise FourfoldError(value)
                    if kind == "failed":
                        raise JobFailedError(f"{job}: {value}")
                    worker.knows.add(topic)
                    if kind == "part" or value is not None:
                        yield value
            finally:
                if kind == "part":
                    task = asyncio.create_task(self._stop_job(worker))
                    self._stopping.add(task)
                    task.add_done_callback(self._stopping.discard)
                else:
                    self._give_back(worker)
        finally:
            self.jobs -= 1

    async def close(self) -> None:
        for worker in self.workers:
            worker.kill()
        await asyncio.gather(*self._stopping)
        for worker in self.workers:
            worker.process.join()

    async def _take(self, topic: Hashable) -> Worker:
        await self._slots.acquire()
        self.workers = [worker for worker in self.workers if worker.alive]
        self._idle = [worker for worker in self._idle if worker.alive]
        if self._idle:
            worker = max(self._idle, key=lambda idle: (topic in idle.knows, len(idle.knows)))
            self._idle.remove(worker)
            return worker
        try:
            self.workers.append(Worker(self._niceness))
        except OSError as error:
            self._slots.release()
            raise JobFailedError(f"cannot start a worker: {error}") from None
        return self.workers[-1]

    def _give_back(self, worker: Worker) -> None:
        self._idle.append(worker)
        self._slots.release()

    async def _stop_job(self, worker: Worker) -> None:
        worker.send(None)
        deadline = asyncio.get_running_loop().time() + _GRACE
        while (await _answer(worker, deadline))[0] == "part":
            pass
        self._give_back(worker)


async def _answer(worker: Worker, deadline: float) -> tuple[str, Any]:
    try:
        async with asyncio.timeout_at(deadline):
            return await worker.answers.get()
    except TimeoutError:
        worker.kill()
        return "failed", "it missed its deadline"
