"""All that one searching thread reads and writes, behind one address.

| the fields below | the ordering's | a frame for each count of empty cells | near table |
"""

from fourfold.engine.compiled.memory import WORD_BYTES, Address, aligned_words
from fourfold.engine.solvers.standard.ordering import MOST_CELLS, ORDERING_WORDS
from fourfold.engine.solvers.standard.table import ERAS, NEAR_ENTRIES

# What the call has done.
NODES = 0
LOWEST = 1  # the root's score is proven to lie from here
HIGHEST = 2  # to here
BEST_CELL = 3  # a drop that reaches LOWEST

# What it is given.
TABLE = 4
BUCKETS = 5
BOOK = 6  # its address, or 0
BUSY = 7  # the address of the marks that threads share, or 0 for a lone thread
SIGNALS = 8  # the address of the budget's signals, or 0

# The search's own.
MOST_NODES = 9
NEXT_POLL = 10
HALT = 11
ROOT_EMPTIES = 12
CUTTING_CELL = 13  # the drop of the latest node that reached its goal
TABLE_USED = 14  # so that clearing can skip a table that is still empty
ERA = 15  # the near table's

_FIELD_WORDS = 16
_MOST_DROPS = 12

# A frame: the node's hash and goal, its queue of children, and then each child's own words.
FRAME_HASH = 0
FRAME_GOAL = 2
FRAME_QUEUE = 3
_FRAME_CHILDREN = FRAME_QUEUE + 2 * _MOST_DROPS
CHILD_DROP = 0
CHILD_THREATS = 2
CHILD_HASH = 4
CHILD_ENTRY = 6
_CHILD_WORDS = 7
_FRAME_WORDS = _FRAME_CHILDREN + _MOST_DROPS * _CHILD_WORDS

_FRAMES = _FIELD_WORDS + ORDERING_WORDS
_NEAR = _FRAMES + MOST_CELLS * _FRAME_WORDS


def ordering_at(work: Address) -> Address:
    return work + _FIELD_WORDS * WORD_BYTES


def frame_at(work: Address, empties: int) -> Address:
    return work + (_FRAMES + empties * _FRAME_WORDS) * WORD_BYTES


def child_at(frame: Address, number: int) -> Address:
    return frame + (_FRAME_CHILDREN + number * _CHILD_WORDS) * WORD_BYTES


def near_table_at(work: Address) -> Address:
    return work + _NEAR * WORD_BYTES


class Workspace:
    def __init__(self, entry_words: int) -> None:
        words = aligned_words(_NEAR + NEAR_ENTRIES * entry_words)
        self.address: Address = words.ctypes.data
        self.size = words.nbytes
        self.fields = words.data.cast("B").cast("q")  # quicker to index than the array
        self.ordering = words[_FIELD_WORDS:_FRAMES]
        self._near_table = words[_NEAR:]

    def clear(self) -> None:
        self.fields[TABLE_USED] = 0
        self.fields[ERA] = (self.fields[ERA] + 1) % ERAS
        if not self.fields[ERA]:
            self._near_table.fill(0)
