"""Calls the search, compiled or as plain Python, within a budget."""

import hashlib
from collections import Counter
from functools import lru_cache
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
from fourfold.game import Game
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.common import DRAWING_OCCURRENCE, MAX_PLIES

_UNWATCHED_NODES = 20_000  # a few milliseconds
_PLAIN_UNWATCHED_NODES = 4_000  # more than `medium` has, which must run alike both ways


class Root:
    """An ongoing game as the search needs it.

    Estimates come from `weights`, or else from the hand-written evaluation. They get up to
    `noise`, drawn from `seed`.
    """

    def __init__(
        self, game: Game, noise: int = 0, seed: int = 0, weights: Weights | None = None
    ) -> None:
        self.variant = variant = game.variant
        self.state = game.state
        self.weights = weights
        self.pruning = pruning_for(variant)
        self.noise = noise
        states = game.states
        self.plies_left = MAX_PLIES - len(states) + 1
        counts = Counter(states if variant.repeats else ())
        drawn = sorted(state for state, count in counts.items() if count + 1 >= DRAWING_OCCURRENCE)
        self.drawn = state_rows(drawn)
        # A move that seems to lose to the next ply doesn't, if it draws by repetition first.
        self.prunes = not any(_can_end(variant, state) for state in drawn)
        digest = hashlib.blake2b(repr((variant.full_name, drawn, seed)).encode(), digest_size=8)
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
    """A table and a workspace, which serve one search at a time."""

    def __init__(self, table_bytes: int, compiles: bool = True) -> None:
        self._compiles = compiles
        self.table = Table(table_bytes)
        self._work = np.zeros(at.SIZE, np.int64)
        self._never_stopped = np.zeros(2, np.int64)
        self._guide = lru_cache(maxsize=2)(_new_guide)  # its own, since a net changes as it works

    def begin(self, variant: Variant, most_buckets: int = NO_BOUND) -> None:
        """Start on a new question. A small part of the table serves a small search faster."""
        table, work = self.table, self._work
        table.age()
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
        work = self._work
        work[at.MODE], work[at.PLIES_LEFT] = mode, root.plies_left
        work[at.REPEATS], work[at.PRUNES] = root.variant.repeats, root.prunes
        work[at.SALT], work[at.NOISE] = root.salt, root.noise
        work[at.FORCING_DEPTH] = min(depth, 8) if mode == at.SELECTIVE else 0

        def attempt(most_nodes: int, signals: Rows) -> Answer:
            work[at.MOST_NODES] = most_nodes
            arrays = root.drawn, work, self.table.entries, signals
            score = self._search(root, depth, window, arrays)
            finished = not work[at.HALTED]
            indexes = work[at.LINES : at.LINES + work[at.LINE_ENDS]].tolist()
            line = tuple(root.variant.move_of_bit[1 << index] for index in indexes)
            certain = finished and bool(work[at.BASIS] >= 0)
            return Answer(finished, score if finished else int(work[at.ROOT_SCORE]), certain, line)

        brief = mode == at.FIXED and depth <= 1
        unwatched = _UNWATCHED_NODES if self._compiles else _PLAIN_UNWATCHED_NODES
        most_nodes = NO_BOUND if brief else min(budget.nodes_left, unwatched)
        answer = attempt(most_nodes, self._never_stopped)
        budget.spend(int(work[at.NODES]))
        if not answer.finished and not budget.spent:
            # The table still holds what the first attempt found.
            [answer] = budget.run(lambda: attempt(budget.nodes_left, budget.signals))
            budget.spend(int(work[at.NODES]))
        return answer

    def _search(self, root: Root, depth: int, window: tuple[int, int], arrays: Any) -> int:
        guide = self._guide(root.variant, root.weights)
        question = root.variant.rules, guide, root.pruning, root.state, depth, *window
        if self._compiles:
            return search(*question, *arrays)
        # A view gives Python's own integers, which unlike NumPy's mix with words of 128 bits.
        views: Any = map(memoryview, arrays)
        return search.plain(*question, *views)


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
