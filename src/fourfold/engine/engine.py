"""The engine: chooses moves, solves positions and values every move, in any game."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import ClassVar

from fourfold.engine.analysis import Analysis, VerdictCallback, final_verdict
from fourfold.engine.budget import NO_BOUND, Budget, Progress, Stop
from fourfold.engine.compiled.cache import note_warmed
from fourfold.engine.evaluation import evaluation_for
from fourfold.engine.levels import (
    BEST_NOISE,
    BEST_SECONDS,
    EFFORTS,
    PATIENT_SECONDS,
    SETUP_NODES,
    read_level,
)
from fourfold.engine.levels.beginner import beginner_move
from fourfold.engine.levels.copying import loses_to_copying, move_against_copying
from fourfold.engine.levels.variety import OPENING_PLIES, varied_move
from fourfold.engine.limit import TABLE_MB, Limit, check_count
from fourfold.engine.net.library import weights_for
from fourfold.engine.net.scoring import Guide, new_net
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.search.searcher import Root, Searcher, load_search
from fourfold.engine.solvers import interface
from fourfold.engine.solvers.chain import SolverChain, completed
from fourfold.engine.solvers.interface import Settings
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Move, Variant
from fourfold.rules.errors import FourfoldError, quoted

SOLVE_LIMIT = Limit(seconds=60)
ANALYSE_LIMIT = Limit(seconds=10)
MOST_THREADS = 64
MOST_TABLE_MB = 1 << 16

_SCRATCH_BYTES = 8 << 20
_SHORTENING_NODES = 200_000  # for a shorter win than the one that a solver has proven
_LINE_NODES = 500_000  # for the rest of a solver's line
_GLANCE_SHARE, _GLANCE_NODES = 0.05, 30_000

Reporter = Callable[[Progress], object]


class Engine:
    """The computer, for every game. Calls from several threads take turns.

    >>> print(Engine().solve(Game("pop-out", "4 4 3 3")))
    first wins in 3 plies

    `book` allows the shipped books and proofs, `threads` is for `best`, `solve` and `analyse`,
    and `table_mb` is the size of a solver's table; the general search's is half that.

    A call given `stop`, such as a `threading.Event`, returns its best so far once that is set.
    """

    _compiles: ClassVar[bool] = True

    def __init__(self, book: bool = True, threads: int = 1, table_mb: int = TABLE_MB) -> None:
        check_count("threads", threads, MOST_THREADS)
        check_count("table_mb", table_mb, MOST_TABLE_MB)
        self._settings = Settings(
            bool(book), int(threads), int(table_mb) << 20, self._compiles, guide_for
        )
        self._last_chain: SolverChain | None = None
        self._lasting: Searcher | None = None
        self._scratch: Searcher | None = None
        self._lock = threading.RLock()

    def __repr__(self) -> str:
        book, threads = self._settings.book, self._settings.threads
        table_mb = self._settings.table_bytes >> 20
        return f"{type(self).__name__}({book=}, {threads=}, {table_mb=})"

    def __reduce__(self) -> tuple[type["Engine"], tuple[bool, int, int]]:
        settings = self._settings
        return type(self), (settings.book, settings.threads, settings.table_bytes >> 20)

    def warm(self, game: Game, level: str | None = None) -> None:
        """Compile or load what this level needs for the game's rules; with none, everything.

        Everything is all that any level, analysis, hint or review of the game needs.
        """
        level = "best" if level is None else read_level(level)
        variant = variant_of(game)
        with self._lock:
            evaluation_for(variant)
            if level != "easy" and self._compiles:
                load_search(variant)
            if level == "best":
                self._chain(variant).warm()
                if self._compiles:
                    note_warmed(warming_subject(variant))

    def choose(
        self,
        game: Game,
        level: str = "hard",
        seed: int | None = None,
        *,
        limit: Limit | None = None,
        stop: Stop | None = None,
    ) -> Move:
        """A move. Below `best`, the same game and seed always give the same one.

        `limit` takes the place of the level's own; `easy` has none.
        """
        level, variant = read_level(level), variant_of(game)
        if game.outcome:
            raise FourfoldError("the game is over, so there is no move to choose")
        start = game.states[0]
        usual_start = start == variant.start()
        history = game.notation if usual_start else f"{tuple(start)} {game.notation}"
        chance = Random(None if seed is None else f"{seed} {game.rules} {history}")
        if level == "easy":
            return beginner_move(game, chance)
        effort = EFFORTS.get(level)
        own_limit = Limit(nodes=effort.nodes) if effort else Limit(seconds=BEST_SECONDS)
        in_setup = variant.in_setup(game.state)
        if in_setup:
            own_limit = Limit(nodes=min(own_limit.nodes or NO_BOUND, SETUP_NODES))
        noise = effort.noise if effort else BEST_NOISE
        # A player of fixed depth is a yardstick, so training must not change it.
        learned = (effort is None or effort.uses_net) and not checked_limit(limit, own_limit).plies
        weights = weights_for(variant) if learned else None
        root_of = partial(Root, noise=noise, seed=int(chance.random() * NO_BOUND), weights=weights)
        root = root_of(game)
        with self._lock:
            if effort is None and any(s.always_answers(game) for s in self._chain(variant).solvers):
                own_limit = Limit(seconds=PATIENT_SECONDS)
            budget = Budget(checked_limit(limit, own_limit), stop)
            move = root.lone_move()
            if move is None and effort is None and not in_setup:
                move = self._chain(variant).choose(game, budget)
                if move and loses_to_copying(game, move, budget):
                    move = None
            if move is not None:
                return move
            searcher = self._searcher(variant, budget, repeatable=effort is not None)
            if learned and (move := move_against_copying(game, searcher, root_of, budget)):
                return move
            early = usual_start and len(game.moves) < OPENING_PLIES
            if effort and effort.varies_opening and early and not budget.plies:
                return varied_move(game, searcher, root_of, budget, chance)
            deepest = budget.plies or (effort.depth if effort and not limit else None)
            return Deepening(searcher, root, deepest, bool(budget.plies)).choose(budget)

    def solve(
        self,
        game: Game,
        limit: Limit | None = None,
        *,
        stop: Stop | None = None,
        progress: Reporter | None = None,
        long_line: bool = False,
    ) -> Verdict:
        """The position's value: proven if the limit allows, and otherwise estimated.

        A specialised solver gives only the first move of `line`, unless `long_line` asks for more.
        """
        variant, limit = variant_of(game), checked_limit(limit, SOLVE_LIMIT)
        if game.outcome:
            return final_verdict(game.outcome)
        with self._lock:
            budget = Budget(limit, stop, progress)
            chain = self._chain(variant)
            known = chain.solve(game, budget)
            if known and long_line:
                known = chain.with_line(game, known, budget.part(0.5, 4 * _LINE_NODES))
            if known and known.exact:
                return known
            searcher = self._searcher(variant, budget)
            root = Root(game, weights=weights_for(variant))
            search = Deepening(searcher, root, budget.plies, bool(budget.plies))
            found = search.run(budget.part(1, _SHORTENING_NODES) if known else budget)
            found = completed(known if known and known.sharper_than(found) else found, budget.nodes)
            return found if found.proven else replace(found, cannot_win=chain.cannot_win(game))

    def analyse(
        self,
        game: Game,
        limit: Limit | None = None,
        *,
        stop: Stop | None = None,
        progress: Reporter | None = None,
        on_verdict: VerdictCallback | None = None,
    ) -> dict[Move, Verdict]:
        """Every legal move's verdict, within one limit for all. `plies` count the move itself.

        `on_verdict(move, verdict)` is called in the caller's thread whenever one changes.
        """
        variant, limit = variant_of(game), checked_limit(limit, ANALYSE_LIMIT)
        with self._lock:
            analysis = Analysis(game, on_verdict)
            budget = Budget(limit, stop, progress)
            plies = budget.plies = limit.plies and limit.plies - 1
            searcher = cache(lambda: self._searcher(variant, budget))
            root_of = partial(Root, weights=weights_for(variant))

            def search(share: float, most_nodes: int = NO_BOUND) -> None:
                if analysis.unsettled():
                    table = searcher()
                    analysis.search(
                        lambda child: Deepening(table, root_of(child), plies, plies is not None),
                        budget.part(share, most_nodes),
                        _SHORTENING_NODES // len(game.legal_moves()),
                    )

            if plies != 0 and (chain := self._chain(variant)).solvers:
                analysis.look_up(chain, budget)
                if on_verdict:  # someone is watching, and the solvers may be silent for long
                    search(_GLANCE_SHARE, _GLANCE_NODES)
                analysis.consult(chain, budget)
                analysis.lengthen(chain, budget.part(0.2, _LINE_NODES))
            search(1)
            return analysis.verdicts()

    def clear(self) -> None:
        """Forget the tables."""
        with self._lock:
            if self._last_chain:
                self._last_chain.clear()
            if self._lasting:
                self._lasting.table.forget()

    def _chain(self, variant: Variant) -> SolverChain:
        """Only one game's solvers are kept, so that memory doesn't grow with the games played."""
        if self._last_chain is None or self._last_chain.rules != (type(variant), variant.full_name):
            self._last_chain = SolverChain(variant, self._settings)
        return self._last_chain

    def _searcher(self, variant: Variant, budget: Budget, repeatable: bool = False) -> Searcher:
        """A search that must be repeatable starts on an empty table, the same in every engine."""
        compiles = self._compiles
        if compiles:
            budget.excuse(lambda: load_search(variant))
        if not repeatable and budget.plies is None:
            table_bytes, threads = self._settings.table_bytes // 2, self._settings.threads
            self._lasting = self._lasting or Searcher(table_bytes, compiles, threads)
            self._lasting.begin(variant)
            return self._lasting
        self._scratch = self._scratch or Searcher(_SCRATCH_BYTES, compiles)
        self._scratch.table.forget()
        most_nodes = NO_BOUND if budget.plies is None else 8 ** (min(budget.plies, 9) + 1)
        self._scratch.begin(variant, min(most_nodes, budget.nodes_left) // 4)
        return self._scratch


def guide_for(variant: Variant) -> Guide:
    """The game's net, or else its written evaluation. Each thread needs its own."""
    weights = weights_for(variant)
    return Guide(evaluation_for(variant), new_net(variant, weights.numbers if weights else None))


def warming_subject(variant: Variant) -> str:
    """What `Engine.warm` is noted under in the cache."""
    classes = type(variant), type(variant.rules), type(variant.rules.board)
    return repr((variant.full_name, classes, interface.SOLVERS))


def variant_of(game: Game) -> Variant:
    if not isinstance(game, Game):
        raise TypeError(f'expected a Game, such as Game("pop-out", "4 4"), not {quoted(game)}')
    return game.variant


def checked_limit(limit: Limit | None, default: Limit) -> Limit:
    if limit is not None and not isinstance(limit, Limit):
        raise TypeError(f"expected a Limit, such as Limit(seconds=10), not {quoted(limit)}")
    return limit or default
