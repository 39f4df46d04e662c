"""One Python process of our own that runs jobs, and can be stopped, timed out and killed.

Unlike `multiprocessing`, it doesn't import the caller's script again, and a Dask worker, which is
a daemon, may start one.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any

from fourfold.rules.errors import FourfoldError
from fourfold.workers import pipe

Job = Callable[..., Any] | str  # "module:function" spares the parent the import

_START = "import sys; sys.path[:] = sys.argv[1:]; from fourfold.workers.child import work; work({})"
_GRACE = 5.0  # how long an unwanted job may take to stop before its worker is killed
_GLANCE = 0.02  # seconds between looks at `stop` and the deadline


class JobFailedError(Exception):
    """A job raised something other than a FourfoldError. The text is its traceback."""


class WorkerDiedError(FourfoldError):
    """The process ended before it answered."""


class Worker:
    """It runs one job at a time. Arguments and results are pickled."""

    def __init__(self, niceness: int = 0) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START.format(niceness), *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so that a player's sets keep their order
            # Ctrl-C is for the parent. A session of its own would undo the niceness on Linux.
            process_group=0,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._calls = self._process.stdin
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        pipe.listen(self._process.stdout, self._answers.put, lambda: self._answers.put(None))

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(
        self,
        job: Job,
        *arguments: Any,
        seconds: float | None = None,
        on_part: Callable[[Any], None] = lambda part: None,
        stop: threading.Event | None = None,
    ) -> Any:
        """Runs the job and returns its result. Setting `stop` asks it to finish early.

        Raises its FourfoldError, JobFailedError or WorkerDiedError. After `seconds` the worker is
        killed, and TimeoutError raised.
        """
        deadline = monotonic() + (inf if seconds is None else seconds)
        self._send((job, arguments))
        while monotonic() < deadline:
            if stop and stop.is_set():
                self._send(None)
                stop, deadline = None, min(deadline, monotonic() + _GRACE)
            try:
                packed = self._answers.get(timeout=_GLANCE)
            except queue.Empty:
                continue
            if packed is None:
                self._answers.put(None)
                raise WorkerDiedError(f"its process ended with status {self.kill()}")
            kind, value = pickle.loads(packed)
            if kind == "done":
                return value
            if kind == "raised":
                raise value
            on_part(value)
        self.kill()
        raise TimeoutError("the job missed its deadline")

    def kill(self) -> int:
        """Ends the process, if it hasn't ended, and returns its exit status."""
        self._process.kill()
        with suppress(OSError):
            self._calls.close()
        return self._process.wait()

    def _send(self, message: object) -> None:
        packed = pipe.pack(message)
        with suppress(OSError, ValueError):  # if it has died, its silence says so
            pipe.send(self._calls, packed)
