"""The server's handle on one worker process."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from fourfold.server.workers.child import work


class Worker:
    def __init__(self, niceness: int) -> None:
        self.answers: asyncio.Queue[tuple[str, Any]] = asyncio.Queue()
        self.knows: set[Hashable] = set()
        self.alive = True
        _leave_closed_folder()
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=work, args=(far_end, niceness), daemon=True)
        self.process.start()
        far_end.close()
        # Only a thread can wait on a pipe on every system.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._relay, args=(loop,), name="relay", daemon=True).start()

    def send(self, request: tuple[str, tuple[Any, ...]] | None) -> None:
        with suppress(OSError):  # the relay reports the death
            self._pipe.send(request)

    def kill(self) -> None:
        self.alive = False
        self.process.kill()

    def _relay(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            try:
                while True:
                    loop.call_soon_threadsafe(self.answers.put_nowait, self._pipe.recv())
            except Exception:
                self.kill()
                self.process.join()
                loop.call_soon_threadsafe(self._died)

    def _died(self) -> None:
        self._pipe.close()
        self.answers.put_nowait(("failed", f"the worker ended with code {self.process.exitcode}"))


def _leave_closed_folder() -> None:
    """A worker must be able to enter the working folder, and after `sudo -u` it often cannot."""
    try:
        os.chdir(os.getcwd())
    except OSError:
        os.chdir(os.sep)
