"""Calls the search, compiled or as plain Python, within a budget."""

import hashlib
from collections import Counter
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from fourfold.engine.budget import NO_BOUND, Budget
from fourfold.engine.compiled.states import Rows, state_rows
from fourfold.engine.evaluation import evaluation_for
from fourfold.engine.limit import Limit
from fourfold.engine.net.scoring import Guide, new_net
from fourfold.engine.net.weights import Weights
from fourfold.engine.pruning import pruning_for
from fourfold.engine.search import workspace as at
from fourfold.engine.search.alpha_beta import search
from fourfold.engine.search.scores import INFINITE
from fourfold.engine.search.table import BUCKET_BYTES, Table
from fourfold.engine.search.temper import WARY, Temper, temper_for
from fourfold.engine.signals import STOP
from fourfold.game import Game
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.common import DRAWING_OCCURRENCE, MAX_PLIES

_UNWATCHED_NODES = 20_000  # a few milliseconds
_PLAIN_UNWATCHED_NODES = 4_000  # more than `medium` has, which must run alike both ways


class Root:
    """An ongoing game as the search needs it.

    Estimates come from `weights`, or else from the hand-written evaluation. They get up to
    `noise`, drawn from `seed`. `temper` replaces the one that suits them.
    """

    def __init__(
        self,
        game: Game,
        noise: int = 0,
        seed: int = 0,
        weights: Weights | None = None,
        temper: Temper | None = None,
    ) -> None:
        self.variant = variant = game.variant
        self.state = game.state
        self.weights = weights
        self.temper = temper or temper_for(variant, weights is not None)
        self.pruning = pruning_for(variant)
        self.noise = noise
        states = game.states
        self.plies_left = MAX_PLIES - len(states) + 1
        counts = Counter(states if variant.repeats else ())
        drawn = sorted(state for state, count in counts.items() if count + 1 >= DRAWING_OCCURRENCE)
        self.drawn = state_rows(drawn)
        # A move that seems to lose to the next ply doesn't, if it draws by repetition first.
        self.prunes = not any(_can_end(variant, state) for state in drawn)
        # Another net's estimates, left in a table, would pass for this one's.
        salted = variant.full_name, drawn, seed, *([weights.checksum] if weights else [])
        digest = hashlib.blake2b(repr(salted).encode(), digest_size=8)
        self.salt = int.from_bytes(digest.digest(), signed=True)

    def lone_move(self) -> Move | None:
        """The move, if only one is worth a thought."""
        rules = self.variant.rules
        moves = rules.moves(self.state)
        if self.prunes and self.plies_left > 2:
            moves = self.pruning.worthwhile(rules, self.state, moves)
        return self.variant.move_of_bit.get(moves)


class Answer(NamedTuple):
    """Where the search was cut short, `score` and `line` are those of the best move so far."""

    finished: bool
    score: int
    certain: bool
    line: tuple[Move, ...]


class Searcher:
    """A table, and a workspace for each thread, which serve one search at a time.

    Threads search the same position, every other one a ply deeper, and help each other through
    the table. The first to finish gives the answer.
    """

    def __init__(self, table_bytes: int, compiles: bool = True, threads: int = 1) -> None:
        self.table = Table(table_bytes)
        self._threads = [_Thread(self.table, compiles) for _ in range(threads if compiles else 1)]
        self._unwatched = _UNWATCHED_NODES if compiles else _PLAIN_UNWATCHED_NODES
        self._never_stopped = np.zeros(2, np.int64)

    def begin(self, variant: Variant, most_buckets: int = NO_BOUND) -> None:
        """Start on a new question. A small part of the table serves a small search faster."""
        table = self.table
        table.age()
        for work in (thread.work for thread in self._threads):
            work[at.STAMP], work[at.OLDEST_STAMP] = table.stamp, table.oldest
            work[at.BUCKET_MASK] = min(table.buckets, 1 << most_buckets.bit_length()) - 1
            work[at.HISTORY : at.KILLERS] = _first_history(variant)
            work[at.KILLERS : at.PATH_KEYS] = -1

    def ask(
        self,
        root: Root,
        mode: int,
        depth: int,
        budget: Budget,
        window: tuple[int, int] = (-INFINITE, INFINITE),
    ) -> Answer:
        """A fixed search of one ply always finishes, so that there is always a move to give."""
        first = self._threads[0]
        brief = mode == at.FIXED and depth <= 1
        most_nodes = NO_BOUND if brief else min(budget.nodes_left, self._unwatched)
        answer = first.search(root, mode, depth, window, most_nodes, self._never_stopped)
        budget.spend(first.nodes)
        if answer.finished or budget.spent:
            return answer

        # The table still holds what the first attempt found.
        threads = self._threads if mode == at.SELECTIVE else [first]
        most_nodes, signals = -(-budget.nodes_left // len(threads)), budget.signals

        def attempt(place: int) -> Answer:
            reach = min(depth + place % 2, at.MAX_PLY - 1)
            answer = threads[place].search(root, mode, reach, window, most_nodes, signals)
            if answer.finished:
                signals[STOP] = 1
            return answer

        answers = budget.run(*(partial(attempt, place) for place in range(len(threads))))
        budget.spend(sum(thread.nodes for thread in threads))
        return max(answers, key=lambda answer: answer.finished)


class _Thread:
    """What a searching thread can't share: its workspace, and its net with its running sums."""

    def __init__(self, table: Table, compiles: bool) -> None:
        self.work = np.zeros(at.SIZE, np.int64)
        self._table, self._compiles = table, compiles
        self._guide = lru_cache(maxsize=2)(_new_guide)

    @property
    def nodes(self) -> int:
        return int(self.work[at.NODES])

    def search(
        self,
        root: Root,
        mode: int,
        depth: int,
        window: tuple[int, int],
        most_nodes: int,
        signals: Rows,
    ) -> Answer:
        variant, work, selective = root.variant, self.work, mode == at.SELECTIVE
        work[at.MODE], work[at.PLIES_LEFT], work[at.MOST_NODES] = mode, root.plies_left, most_nodes
        work[at.REPEATS], work[at.PRUNES] = variant.repeats, root.prunes
        work[at.SALT], work[at.NOISE] = root.salt, root.noise
        work[at.FORCING_DEPTH] = min(depth, 8) if selective else 0
        work[at.TEMPER : at.TEMPER + len(WARY)] = root.temper if selective else WARY
        guide = self._guide(variant, root.weights)
        question = variant.rules, guide, root.pruning, root.state, depth, *window
        arrays: Any = root.drawn, work, self._table.entries, signals
        if self._compiles:
            score = search(*question, *arrays)
        else:
            # A view gives Python's own integers, which unlike NumPy's mix with words of 128 bits.
            views: Any = map(memoryview, arrays)
            score = search.plain(*question, *views)
        finished = not work[at.HALTED]
        indexes = work[at.LINES : at.LINES + work[at.LINE_ENDS]].tolist()
        line = tuple(variant.move_of_bit[1 << index] for index in indexes)
        certain = finished and bool(work[at.BASIS] >= 0)
        return Answer(finished, score if finished else int(work[at.ROOT_SCORE]), certain, line)


@lru_cache(maxsize=64)
def load_search(variant: Variant) -> None:
    """Compile the search for these rules, or load it from the cache."""
    searcher = Searcher(BUCKET_BYTES)
    searcher.begin(variant)
    searcher.ask(Root(Game(variant)), at.FIXED, 0, Budget(Limit()))


def _new_guide(variant: Variant, weights: Weights | None) -> Guide:
    return Guide(evaluation_for(variant), new_net(variant, weights.numbers if weights else None))


def _can_end(variant: Variant, state: State) -> bool:
    rules = variant.rules
    return any(rules.play(state, 1 << i).result != ONGOING for i in indexes(rules.moves(state)))


@lru_cache(maxsize=64)
def _first_history(variant: Variant) -> Rows:
    """Until the search knows better, it first tries the moves that lie on the most lines."""
    geometry = variant.geometry
    lines_through = Counter(cell for line in geometry.lines for cell in line)
    history = np.zeros(at.MAX_MOVES, np.int64)
    for move in variant.moves:
        cell = move.cell if move.column is None else geometry.at(move.column, geometry.height // 2)
        weight = 0 if cell is None else 16 * lines_through[cell]
        history[move.bit.bit_length() - 1] = weight if move.kind is variant.kinds[0] else 0
    return np.tile(history, 2)
