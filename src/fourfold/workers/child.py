"""A worker's own loop, and what a job can use of it: `emit` and `unwanted`."""

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from pkgutil import resolve_name
from typing import IO

from fourfold.rules.errors import FourfoldError
from fourfold.workers import pipe
from fourfold.workers.process import JobFailedError

_BELOW_NORMAL, _IDLE = 0x4000, 0x40  # Windows' priority classes
_STOP = pipe.pack(None)
_outgoing: IO[bytes]

unwanted = threading.Event()  # set once nobody waits for the job; the engine takes it as `stop`


def emit(part: object) -> None:
    """Sends the parent a part of the job's answer, ahead of its result."""
    pipe.send(_outgoing, pipe.pack(("part", part)))


def work(niceness: int) -> None:
    """Runs jobs, and ends with its parent, even in the middle of one."""
    global _outgoing
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, _outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a job reads or prints must stay out of the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    _leave_closed_folder()
    if niceness:
        _give_way(niceness)
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def receive(packed: bytes) -> None:
        if packed == _STOP:
            unwanted.set()
        else:
            unwanted.clear()
            calls.put(packed)

    pipe.listen(incoming, receive, lambda: os._exit(0))
    with suppress(BrokenPipeError):
        while True:
            pipe.send(_outgoing, _run(calls.get()))


def _run(call: bytes) -> bytes:
    try:
        job, arguments = pickle.loads(call)
        return pipe.pack(("done", (resolve_name(job) if isinstance(job, str) else job)(*arguments)))
    except FourfoldError as error:
        return pipe.pack(("raised", error))
    except Exception:
        # As text: the error itself might make the parent import Numba.
        return pipe.pack(("raised", JobFailedError(traceback.format_exc())))


def _give_way(niceness: int) -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        priority = _BELOW_NORMAL if niceness < 10 else _IDLE
        ctypes.windll.kernel32.SetPriorityClass(this_process, priority)
    else:
        with suppress(PermissionError):  # a service manager may forbid the call
            os.nice(niceness)


def _leave_closed_folder() -> None:
    """Libraries look into the working folder, and after `sudo -u` they often cannot."""
    try:
        os.chdir(os.getcwd())
    except OSError:
        os.chdir(os.sep)
