"""Runs the proof-number search on states, within a budget."""

from functools import partial
from typing import NamedTuple

import numpy as np

from fourfold.engine.budget import Budget
from fourfold.engine.compiled.states import state_rows
from fourfold.engine.pruning import pruning_for
from fourfold.engine.solvers.depth.general import GeneralTactics, cell_maps
from fourfold.engine.solvers.depth.table import new_table
from fourfold.engine.solvers.numbers import search
from fourfold.engine.solvers.numbers.chains import chains_for
from fourfold.engine.solvers.numbers.search import (
    ATTACKER,
    CAN_REPEAT,
    DISPROOF,
    HOPELESS,
    NODE_LIMIT,
    NODES,
    PROOF,
    ROOT_MOVES,
    STEPS,
    Guide,
    Knowledge,
    Workspace,
)
from fourfold.rules import Move, State, Variant

_UNWATCHED_NODES = 2_000  # a few milliseconds


class Numbers(NamedTuple):
    """How hard it looks to show that the attacker wins, and that they don't. 0 is shown."""

    proof: int
    disproof: int
    plies: int = 0  # the most that a proven win takes

    @property
    def is_open(self) -> bool:
        """Whether more search may yet settle it."""
        return 0 < self.proof < HOPELESS and 0 < self.disproof < HOPELESS


class Prover:
    """One table, for both sides' wins in games with this set of spent positions."""

    def __init__(
        self, variant: Variant, guide: Guide, table_bytes: int, spent: frozenset[State]
    ) -> None:
        self.variant, self.spent = variant, spent
        images = GeneralTactics(cell_maps(variant, symmetric=not spent), True, False)
        self.chains = chains_for(variant)
        self._knowledge = Knowledge(guide, pruning_for(variant), images, self.chains)
        self._rows, self._counts = search.new_rows(len(variant.moves)), search.new_counts()
        self._counts[CAN_REPEAT] = variant.repeats
        arrays = new_table(table_bytes), self._rows, self._counts, state_rows(list(spent))
        self._work = Workspace(*arrays, np.zeros(2, np.int64))
        question = variant.rules, self._knowledge, variant.start(), 0, self._work
        self._explore = partial(search.explore.entry_for(*question), *question[:2])

    def explore(
        self, state: State, attacker: int, budget: Budget, most_proof: int = HOPELESS
    ) -> Numbers:
        """Search an ongoing state until it is settled, the proof number reaches `most_proof` or
        the budget is spent; but for one node at least."""
        self._counts[ATTACKER] = attacker
        run = partial(self._run, state, min(most_proof, HOPELESS), budget)
        numbers = run(self._work, min(_UNWATCHED_NODES, budget.nodes_left))
        if numbers.is_open and numbers.proof < most_proof and not budget.spent:
            work = self._work._replace(signals=budget.signals)
            [numbers] = budget.run(partial(run, work, budget.nodes_left))
        return numbers

    def forget(self) -> None:
        self._work.table.fill(0)

    def moves(self) -> dict[Move, Numbers]:
        """The moves of the state last explored, less those that another is as good as."""
        rows = self._rows[1 : 1 + self._counts[ROOT_MOVES], PROOF : STEPS + 1].tolist()
        named = self.variant.move_of_bit
        return {
            named[1 << index]: _numbers(proof, disproof, steps)
            for proof, disproof, index, steps in rows
        }

    def best_move(self, state: State) -> Move:
        """In the state last explored: the winner hurries, and the loser holds or else delays."""
        moves = self.moves()
        if state.turn == self._counts[ATTACKER]:
            return min(moves, key=lambda move: (moves[move].proof, moves[move].plies))
        return min(moves, key=lambda move: (moves[move].disproof, -moves[move].plies))

    def _run(
        self, state: State, most_proof: int, budget: Budget, work: Workspace, nodes: int
    ) -> Numbers:
        self._counts[NODES], self._counts[NODE_LIMIT] = 0, nodes
        self._explore(state, most_proof, work)
        budget.spend(min(int(self._counts[NODES]), nodes))
        return _numbers(int(self._rows[0, PROOF]), int(self._rows[0, DISPROOF]), 0)


def _numbers(proof: int, disproof: int, steps: int) -> Numbers:
    return Numbers(proof, disproof) if proof else Numbers(0, HOPELESS, disproof + steps)
