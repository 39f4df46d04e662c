"""Worker processes behind one queue. They start when first needed, and are replaced if they die."""

import asyncio
import heapq
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from fourfold.rules.errors import FourfoldError
from fourfold.workers.process import Job, Worker, WorkerDiedError


@dataclass(order=True)
class _Call:
    place: tuple[float, int]  # its rank, then its arrival
    run: Callable[[Worker], Any] = field(compare=False)
    needs: Hashable = field(compare=False)
    result: Future[Any] = field(compare=False, default_factory=Future)


class Pool:
    """A thread waits on each process. A job whose worker dies is tried once more."""

    def __init__(self, size: int, *, niceness: int = 0) -> None:
        self.size = size
        self.deaths = 0  # of workers, in the middle of a job
        self.deaths_in_a_row = 0
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(size, "fourfold-pool")
        self._lock = threading.Lock()
        self._arrivals = count()
        self._queue: list[_Call] = []
        self._unfinished: set[Future[Any]] = set()
        self._loaded: dict[Worker, set[Hashable]] = {}  # what each one's jobs have needed
        self._idle: list[Worker] = []
        self._closed = False

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        return len(self._unfinished)

    def submit(
        self,
        job: Job,
        *arguments: Any,
        rank: float = 0,
        needs: Hashable = None,
        last: bool = False,
        **options: Any,
    ) -> Future[Any]:
        """Queues a job. A lower `rank` goes first, and the `options` are those of `Worker.call`.

        `needs` names what the job has to load, so that it goes to a worker that has done so.
        A `last` job ends its worker, which gives back its memory.
        """

        def run(worker: Worker) -> Any:
            try:
                return worker.call(job, *arguments, **options)
            finally:
                if last:
                    worker.kill()

        call = _Call((rank, next(self._arrivals)), run, needs)
        self._unfinished.add(call.result)
        call.result.add_done_callback(self._unfinished.discard)
        with self._lock:
            heapq.heappush(self._queue, call)
        self._threads.submit(self._run_next)
        return call.result

    async def run(
        self,
        job: Job,
        *arguments: Any,
        on_part: Callable[[Any], object] = lambda part: None,
        **options: Any,
    ) -> Any:
        """Submits a job from an event loop, and awaits it. Cancelling drops or stops the job."""
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def relay(part: Any) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(on_part, part)

        try:
            result = self.submit(job, *arguments, on_part=relay, stop=stop, **options)
            return await asyncio.wrap_future(result)
        finally:
            stop.set()

    def rest(self) -> None:
        """Ends the idle workers, to give their memory back."""
        with self._lock:
            resting, self._idle = self._idle, []
            for worker in resting:
                del self._loaded[worker]
        for worker in resting:
            worker.kill()

    def close(self) -> None:
        """Drops the waiting jobs, and kills the workers."""
        with self._lock:
            self._closed = True
            workers = list(self._loaded)
            for call in self._queue:
                call.result.cancel()
        for worker in workers:
            worker.kill()
        self._threads.shutdown()

    def _run_next(self) -> None:
        with self._lock:
            call = heapq.heappop(self._queue)
        if not call.result.set_running_or_notify_cancel():
            return
        try:
            try:
                result = self._attempt(call)
            except WorkerDiedError:
                result = self._attempt(call)
        except WorkerDiedError as error:
            call.result.set_exception(
                WorkerDiedError(f"a worker failed twice on one task: {error}")
            )
        except Exception as error:
            call.result.set_exception(error)
        else:
            call.result.set_result(result)

    def _attempt(self, call: _Call) -> Any:
        worker = self._take(call.needs)
        try:
            result = call.run(worker)
        except WorkerDiedError:
            self.deaths += 1
            self.deaths_in_a_row += 1
            raise
        finally:
            with self._lock:
                self._idle.append(worker)
        self.deaths_in_a_row = 0
        return result

    def _take(self, needs: Hashable) -> Worker:
        with self._lock:
            if self._closed:
                raise FourfoldError("the workers have been stopped")
            for dead in [worker for worker in self._idle if not worker.alive]:
                self._idle.remove(dead)
                del self._loaded[dead]
                dead.kill()
            loaded = self._loaded
            if self._idle:
                worker = max(
                    self._idle, key=lambda idle: (needs in loaded[idle], len(loaded[idle]))
                )
                self._idle.remove(worker)
            else:
                worker = Worker(self._niceness)
            loaded.setdefault(worker, set()).add(needs)
            return worker
