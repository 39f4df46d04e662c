"""How a searching thread hears of the others, and of its limits.

Threads search the same tree and share the table. Each marks the positions that it is in, and puts
off those that another has marked (Weill's ABDADA), so they spread over the branches.
"""

from fourfold.engine.compiled.memory import (
    Address,
    peek,
    peek_bits,
    peek_shared,
    poke,
    poke_shared,
)
from fourfold.engine.signals import LIVE_NODES, STOP
from fourfold.engine.solvers.standard.scores import UNKNOWN, horizon
from fourfold.engine.solvers.standard.table import bucket_answer, bucket_at, top_half
from fourfold.engine.solvers.standard.workspace import (
    BUCKETS,
    BUSY,
    FRAME_GOAL,
    FRAME_HASH,
    HALT,
    MOST_NODES,
    NEXT_POLL,
    NODES,
    ROOT_EMPTIES,
    SIGNALS,
    TABLE,
    frame_at,
)
from fourfold.rules import Bits

SHARED_HORIZON = 14  # a position with fewer plies to decide is too small to share
_BUSY_BITS = 12
BUSY_WORDS = 1 << _BUSY_BITS
_POLL_NODES = 512

# The values of HALT.
SPENT = 1
OVERTAKEN = 2  # another thread has settled a position that this one is below


def poll(work: Address, like: Bits, empties: int) -> bool:
    """Whether the search must unwind. If so, HALT says why."""
    nodes, signals = peek(work, NODES), peek(work, SIGNALS)
    poke(work, NEXT_POLL, min(nodes + _POLL_NODES, peek(work, MOST_NODES)))
    if nodes >= peek(work, MOST_NODES) or (signals and peek_shared(signals, STOP)):
        poke(work, HALT, SPENT)
    elif peek(work, BUSY) and _is_overtaken(work, like, empties):
        poke(work, HALT, OVERTAKEN)
    if signals:
        poke_shared(signals, LIVE_NODES, peek_shared(signals, LIVE_NODES) + _POLL_NODES)
    return peek(work, HALT) != 0


def is_busy(work: Address, hashed: Bits) -> bool:
    return peek_shared(peek(work, BUSY), _busy_place(hashed)) == top_half(hashed)


def mark_busy(work: Address, hashed: Bits, busy: bool) -> None:
    """A lost or stale mark costs only time."""
    poke_shared(peek(work, BUSY), _busy_place(hashed), top_half(hashed) if busy else 0)


def _busy_place(hashed: Bits) -> int:
    return (top_half(hashed) >> (64 - _BUSY_BITS)) & (BUSY_WORDS - 1)


def _is_overtaken(work: Address, like: Bits, empties: int) -> bool:
    """The root isn't watched: whoever settles that stops the others."""
    root = peek(work, ROOT_EMPTIES)
    plies = horizon(root, peek(frame_at(work, root), FRAME_GOAL))
    for ancestor in range(root - 1, max(empties, root - plies + SHARED_HORIZON - 1), -1):
        frame = frame_at(work, ancestor)
        hashed = peek_bits(like, frame, FRAME_HASH)
        bucket = bucket_at(peek(work, TABLE), peek(work, BUCKETS), hashed)
        if bucket_answer(bucket, hashed, peek(frame, FRAME_GOAL)) != UNKNOWN:
            return True
    return False
