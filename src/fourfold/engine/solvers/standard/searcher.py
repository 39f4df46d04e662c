"""One board's tables and threads."""

from functools import partial

from fourfold.engine.budget import NO_BOUND, STOP, Budget
from fourfold.engine.compiled.memory import WORD_BYTES, aligned_words
from fourfold.engine.solvers.standard.book_file import mapped_book
from fourfold.engine.solvers.standard.inverses import holding_drop, mover_cannot_win
from fourfold.engine.solvers.standard.root import narrow
from fourfold.engine.solvers.standard.scores import plies_to_end
from fourfold.engine.solvers.standard.shape import CLASSIC, shape_of
from fourfold.engine.solvers.standard.table import BUCKET_ENTRIES, FEWEST_BUCKETS, MOST_BUCKETS
from fourfold.engine.solvers.standard.threads import BUSY_WORDS
from fourfold.engine.solvers.standard.weights import Weights, ordering_words, shipped_weights
from fourfold.engine.solvers.standard.workspace import (
    BEST_CELL,
    BOOK,
    BUCKETS,
    BUSY,
    HIGHEST,
    LOWEST,
    NODES,
    SIGNALS,
    TABLE,
    TABLE_USED,
    Workspace,
)
from fourfold.rules import Bits, Grid

# A few milliseconds' worth. Most positions take fewer, and so need no thread to watch the clock.
_UNWATCHED_NODES = 30_000
_INVERSE_EMPTIES = 36  # with fewer, the search is often done before the inverses would be
_ROOT_FIELDS = slice(LOWEST, BEST_CELL + 1)

# The lowest and the highest that a score can be, and the cell of a drop that reaches the lowest.
Bounds = tuple[int, int, int]


class Searcher:
    def __init__(self, grid: Grid, table_bytes: int, threads: int = 1, book: bool = False) -> None:
        """The tables stay within `table_bytes`, unless that is less than about 1 MB a thread."""
        self._grid, self._shape = grid, shape_of(grid)
        entry_words = 2 if grid.bit_count() > 64 else 1
        self._workspaces = [Workspace(entry_words) for _ in range(threads)]
        self._first = self._workspaces[0]
        self._busy = aligned_words(BUSY_WORDS)
        bucket_words = BUCKET_ENTRIES * entry_words
        spare = table_bytes - threads * self._first.size - self._busy.nbytes
        buckets = min(max(spare // (bucket_words * WORD_BYTES), FEWEST_BUCKETS), MOST_BUCKETS)
        self._table = aligned_words(buckets * bucket_words)
        for workspace in self._workspaces:
            workspace.fields[TABLE], workspace.fields[BUCKETS] = self._table.ctypes.data, buckets
            if book and grid == CLASSIC:
                workspace.fields[BOOK] = mapped_book().ctypes.data
        self.order_by(shipped_weights())
        # Choosing the code by its types would take as long as solving an easy position.
        self._narrow = narrow.entry_for(self._shape, 0, 0, 0, 0, 0, False)

    @property
    def size(self) -> int:
        """The bytes that its tables take."""
        return self._table.nbytes + self._busy.nbytes + sum(w.size for w in self._workspaces)

    def order_by(self, weights: Weights) -> None:
        for workspace in self._workspaces:
            workspace.ordering[:] = ordering_words(self._grid, weights)

    def clear(self) -> None:
        if any(workspace.fields[TABLE_USED] for workspace in self._workspaces):
            self._table.fill(0)
        for workspace in self._workspaces:
            workspace.clear()

    def bounds(self, own: Bits, other: Bits, budget: Budget) -> Bounds:
        """What the budget proves of an ongoing position. The bounds meet if it is solved."""
        fields, plies = self._first.fields, budget.plies or NO_BOUND
        nodes = min(budget.nodes_left, _UNWATCHED_NODES)
        is_open = self._narrow(self._shape, self._first.address, own, other, plies, nodes, False)
        budget.spend(fields[NODES])
        empties = (self._grid.cells ^ own ^ other).bit_count()
        if is_open and empties >= _INVERSE_EMPTIES and plies == NO_BOUND and not fields[BOOK]:
            self._narrow_by_inverses(own, other)
        while is_open and not budget.spent:
            budget.report(what_is_known(empties, fields[LOWEST], fields[HIGHEST]))
            is_open = self._try_one_goal(own, other, plies, budget)
        return fields[LOWEST], fields[HIGHEST], fields[BEST_CELL]

    def _narrow_by_inverses(self, own: Bits, other: Bits) -> None:
        grid, fields = self._grid, self._first.fields
        if fields[HIGHEST] > 0 and mover_cannot_win(grid, own, other):
            fields[HIGHEST] = 0
        elif fields[LOWEST] < 0 and (column := holding_drop(grid, own, other)) is not None:
            fields[LOWEST], fields[BEST_CELL] = 0, column * grid.stride

    def _try_one_goal(self, own: Bits, other: Bits, plies: int, budget: Budget) -> bool:
        workspaces = self._workspaces[: budget.nodes_left]
        nodes = budget.nodes_left // len(workspaces)

        def run(workspace: Workspace) -> bool:
            is_open = self._narrow(self._shape, workspace.address, own, other, plies, nodes, True)
            budget.signals[STOP] = 1
            return is_open

        for workspace in workspaces:
            workspace.fields[_ROOT_FIELDS] = self._first.fields[_ROOT_FIELDS]
            workspace.fields[SIGNALS] = budget.signals.ctypes.data
            workspace.fields[BUSY] = self._busy.ctypes.data if len(workspaces) > 1 else 0
        try:
            is_open = all(budget.run(*(partial(run, workspace) for workspace in workspaces)))
        finally:
            for workspace in workspaces:
                workspace.fields[SIGNALS] = workspace.fields[BUSY] = 0
        budget.spend(sum(workspace.fields[NODES] for workspace in workspaces))
        furthest = min(workspaces, key=lambda w: w.fields[HIGHEST] - w.fields[LOWEST])
        self._first.fields[_ROOT_FIELDS] = furthest.fields[_ROOT_FIELDS]
        return is_open


def what_is_known(empties: int, lowest: int, highest: int) -> str:
    """Bounds that have not met, as a note of progress."""
    if lowest > 0:
        return f"the player to move wins within {plies_to_end(empties, lowest)} plies"
    if highest < 0:
        return f"the player to move loses within {plies_to_end(empties, highest)} plies"
    if lowest == 0 or highest == 0:
        return f"the player to move cannot {'lose' if lowest == 0 else 'win'}"
    soonest = min(plies_to_end(empties, lowest), plies_to_end(empties, highest))
    return f"no win within {soonest - 1} plies"
