"""A worker's own loop, and what a job can use of it.

It receives `(job, arguments)`. It answers with any number of ("part", value), then one of
("done", value), ("refused", message) and ("failed", traceback). None asks it to stop its job.
"""

import ctypes
import inspect
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Any

from fourfold.rules.errors import FourfoldError

_BELOW_NORMAL, _IDLE = 0x4000, 0x40  # Windows' priority classes
_pipe: Connection


class _Unwanted:
    def is_set(self) -> bool:
        return _pipe.poll()


unwanted = _Unwanted()  # set once nobody waits for the job; the engine takes it as `stop`


def emit(part: Any) -> None:
    """Like a job's `yield`, for use in a callback."""
    _pipe.send(("part", part))


def work(pipe: Connection, niceness: int) -> None:
    global _pipe
    _pipe = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops us
    threading.Thread(target=_die_with_server, daemon=True).start()
    if niceness:
        _give_way(niceness)
    try:
        while True:
            if request := pipe.recv():
                pipe.send(_run(*request))
    except (EOFError, OSError):
        return


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        priority = _BELOW_NORMAL if niceness < 10 else _IDLE
        ctypes.windll.kernel32.SetPriorityClass(this_process, priority)
    else:
        with suppress(PermissionError):  # a service manager may forbid the call
            os.nice(niceness)


def _run(job: str, arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        result = resolve_name(job)(*arguments)
        if not inspect.isgenerator(result):
            return "done", result
        for part in result:
            emit(part)
            if unwanted.is_set():
                result.close()
        return "done", None
    except FourfoldError as error:
        return "refused", str(error)
    except Exception:
        return "failed", traceback.format_exc()


def _die_with_server() -> None:
    server = multiprocessing.parent_process()
    if server:
        server.join()
        os._exit(0)
