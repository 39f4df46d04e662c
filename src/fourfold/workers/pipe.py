"""Messages between a worker and its parent: each is a length, then a pickle.

parent:  (job, arguments)                    None, to ask that job to stop
worker:  ("part", value) any number of times, then ("done", value) or ("raised", error)
"""

import pickle
import threading
from collections.abc import Callable
from typing import IO

_LENGTH_BYTES = 8


def pack(message: object) -> bytes:
    return pickle.dumps(message)


def send(stream: IO[bytes], packed: bytes) -> None:
    stream.write(len(packed).to_bytes(_LENGTH_BYTES) + packed)
    stream.flush()


def listen(stream: IO[bytes], receive: Callable[[bytes], None], at_end: Callable[[], None]) -> None:
    """Passes on each packed message, from a thread: only that can wait on a pipe everywhere."""

    def relay() -> None:
        with stream:
            while size := int.from_bytes(stream.read(_LENGTH_BYTES)):
                if len(packed := stream.read(size)) == size:
                    receive(packed)
        at_end()

    threading.Thread(target=relay, daemon=True).start()
