"""A Python process of our own that runs functions, and can be timed out and killed.

Workers and users' players both run in one. Unlike `multiprocessing`, it doesn't import the
caller's script again, and a Dask worker, which is a daemon, may start one.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from typing import IO, Any, TypeVar

from fourfold.rules.errors import FourfoldError

Result = TypeVar("Result")

_START = "import sys; sys.path[:] = sys.argv[1:]; from fourfold.lab.child import serve; serve()"


class ChildDiedError(FourfoldError):
    """The process ended before it answered."""


class Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # so that a player's sets keep their order
            start_new_session=True,  # Ctrl-C is for the parent, which then ends its children
        )
        self._answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        _listen(self._process.stdout, self._answers.put, lambda: self._answers.put(None))

    def call(
        self, function: Callable[..., Result], *args: Any, seconds: float | None = None
    ) -> Result:
        """Raises what the function raised, ChildDiedError, or after `seconds` TimeoutError."""
        with contextlib.suppress(OSError, ValueError):  # if it has died, its silence says so
            _send(self._process.stdin, (function, args))
        try:
            answer = self._answers.get(timeout=seconds)
        except queue.Empty:
            self.kill()
            raise TimeoutError from None
        if answer is None:
            self._answers.put(None)
            raise ChildDiedError(f"its process ended with status {self.kill()}")
        error, result = pickle.loads(answer)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def kill(self) -> int:
        """End it, if it hasn't ended. Returns its exit status."""
        self._process.kill()
        with contextlib.suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()
        return self._process.wait()


def serve() -> None:
    """The child's side. It ends with its parent, even in the middle of a call."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What a function reads or prints must stay out of the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    _listen(incoming, calls.put, lambda: os._exit(0))
    while True:
        try:
            function, args = pickle.loads(calls.get())
            _send(outgoing, (None, function(*args)))
        except Exception as error:
            error.add_note(traceback.format_exc())
            _send(outgoing, (error, None))


def _send(stream: IO[bytes] | None, message: object) -> None:
    assert stream
    data = pickle.dumps(message)
    stream.write(len(data).to_bytes(8) + data)
    stream.flush()


def _listen(
    stream: IO[bytes] | None, receive: Callable[[bytes], None], at_end: Callable[[], None]
) -> None:
    def listen() -> None:
        assert stream
        with stream:
            while (size := int.from_bytes(stream.read(8))) and len(
                data := stream.read(size)
            ) == size:
                receive(data)
        at_end()

    threading.Thread(target=listen, daemon=True).start()
