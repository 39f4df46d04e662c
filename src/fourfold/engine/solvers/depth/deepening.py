"""Turns answers to "can the attacker win within so many plies?" into a position's value."""

from abc import abstractmethod
from functools import partial

from fourfold.engine.budget import Budget
from fourfold.engine.compiled.states import state_rows
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.depth import search
from fourfold.engine.solvers.depth.search import (
    BEST_MOVE,
    DEEPEST,
    GAVE_UP,
    NODE_LIMIT,
    NODES,
    Tactics,
    Workspace,
)
from fourfold.engine.solvers.depth.table import NEVER, Words, new_table
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.proofs.positions import spent_positions, winning_move
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.common import MAX_PLIES
from fourfold.rules.outcome import PLAYERS

_UNWATCHED_NODES = 20_000  # a few milliseconds
_LINE_NODES = 50_000
_HISTORY_SHARE = 4  # the table for games with spent positions is this much smaller


class OutOfBudgetError(Exception):
    """Ends a search from any depth. It never leaves this package."""


class DeepeningSolver(Solver):
    """Asks for ever longer wins, for both sides in turn, so the first that it finds is exact."""

    share = 0.75
    first_look = 100_000

    def __init__(self, variant: Variant, settings: Settings) -> None:
        super().__init__(variant, settings)
        self._scratch = search.new_scratch()
        self._tables: dict[frozenset[State], Words] = {}
        self.table_bytes = settings.table_bytes // 2  # the rest is for the solver beside it

    @abstractmethod
    def tactics(self, symmetric: bool) -> Tactics:
        """Where `symmetric` is false, no two images of a position may share their key."""

    def next_depth(self, state: State, least: int, budget: Budget) -> int:
        """How long a win to ask for, when it is known that none is shorter than `least`."""
        return least

    def warm(self) -> None:
        self._use(frozenset(), table_bytes=0)
        self._run(self.variant.start(), 0, 1, Budget(Limit()), 0)
        self.clear()

    def clear(self) -> None:
        self._tables.clear()
        search.forget_merits(self._scratch)

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        state = game.state
        if move := winning_move(self.variant, state):
            return Verdict(True, PLAYERS[state.turn], 1, move, exact=True)
        self._use(spent_positions(game), self.table_bytes)
        plies_left = MAX_PLIES - len(game.moves)
        horizon = min(DEEPEST, plies_left, budget.plies or DEEPEST)
        least = {state.turn: 1, 1 - state.turn: 1}
        holding = None  # the move that puts off a loss longest
        try:
            while min(least.values()) <= horizon:
                attacker = min(least, key=least.__getitem__)
                depth = min(horizon, self.next_depth(state, least[attacker], budget))
                plies, move = self._ask(state, attacker, depth, budget)
                if plies <= depth:
                    known = least[attacker], plies, move or holding
                    return self._shortest(state, attacker, *known, budget)
                least[attacker], holding = plies, move or holding
                budget.report(_ruled_out(least, horizon))
        except OutOfBudgetError:
            return None
        if min(least.values()) == NEVER or horizon == plies_left:
            return Verdict(True, move=holding or self._last_resort(state), exact=True)
        return None

    def _shortest(
        self, state: State, winner: int, least: int, most: int, move: Move | None, budget: Budget
    ) -> Verdict:
        """Narrow a win of `least` to `most` plies for as long as the budget lasts."""
        try:
            while least < most:
                budget.report(f"{PLAYERS[winner]} wins within {most} plies")
                plies, better = self._ask(state, winner, most - 1, budget)
                least, most = (least, plies) if plies < most else (most, most)
                move = better or move
        except OutOfBudgetError:
            pass
        move = move or self._last_resort(state)
        line = self._line(state, winner, most, move, budget) if least >= most else (move,)
        return Verdict(True, PLAYERS[winner], most, move, exact=least >= most, line=line)

    def _line(
        self, state: State, winner: int, plies: int, move: Move, budget: Budget
    ) -> tuple[Move, ...]:
        """Best play from an exact win, as far as a few more nodes reach."""
        line, allowance = [move], min(_LINE_NODES, budget.nodes_left)
        for left in range(plies - 1, 0, -1):
            state = self.variant.rules.play(state, line[-1].bit)
            if left == 1:
                return (*line, winning_move(self.variant, state) or self._last_resort(state))
            depth = left if state.turn == winner else left - 1
            value, reply = self._run(state, winner, depth, budget, allowance)
            if value == GAVE_UP:
                break
            allowance -= self._scratch[NODES]
            line.append(reply or self._last_resort(state))
        return tuple(line)

    def _last_resort(self, state: State) -> Move:
        """Where all moves lose within two plies, one that doesn't lose on the spot."""
        rules = self.variant.rules
        legal = [move for move in self.variant.moves if move.bit & rules.moves(state)]
        return max(legal, key=lambda move: rules.play(state, move.bit).result == ONGOING)

    def _use(self, spent: frozenset[State], table_bytes: int) -> None:
        """Set up for one history. The table for games without spent positions is always kept."""
        if spent not in self._tables:
            self._tables = {key: table for key, table in self._tables.items() if not key}
            self._tables[spent] = new_table(table_bytes // (_HISTORY_SHARE if spent else 1))
        self._table, self._spent = self._tables[spent], state_rows(list(spent))
        self._tactics = self.tactics(symmetric=not spent)

    def _ask(
        self, state: State, attacker: int, depth: int, budget: Budget
    ) -> tuple[int, Move | None]:
        """The answer of `search.bound`, and the mover's move if that answer suits the mover."""
        run = partial(self._run, state, attacker, depth, budget)
        plies, move = GAVE_UP, None
        if budget.nodes < _UNWATCHED_NODES and not budget.spent:
            plies, move = run(min(_UNWATCHED_NODES, budget.nodes_left))
        if plies == GAVE_UP and not budget.spent:
            [(plies, move)] = budget.run(partial(run, budget.nodes_left))
        if plies == GAVE_UP:
            raise OutOfBudgetError
        return plies, move

    def _run(
        self, state: State, attacker: int, depth: int, budget: Budget, most_nodes: int
    ) -> tuple[int, Move | None]:
        scratch = self._scratch
        scratch[NODES], scratch[NODE_LIMIT], scratch[BEST_MOVE] = 0, most_nodes, -1
        work = Workspace(self._table, scratch, self._spent, budget.signals)
        plies = search.bound(self.variant.rules, self._tactics, state, attacker, depth, work)
        budget.spend(min(int(scratch[NODES]), int(most_nodes)))
        index = int(scratch[BEST_MOVE])
        return plies, self.variant.move_of_bit[1 << index] if index >= 0 else None


def _ruled_out(least: dict[int, int], horizon: int) -> str:
    """A note of progress, from the least plies in which each side might win."""
    notes = [f"{PLAYERS[side]} cannot win" for side, plies in least.items() if plies == NEVER]
    plies = min(*least.values(), horizon + 1) - 1
    return "; ".join([*notes, f"no win within {plies} plies"] if 1 < plies < horizon else notes)
