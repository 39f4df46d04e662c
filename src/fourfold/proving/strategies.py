"""Reads a winning strategy out of the proof-number search."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from fourfold.engine.budget import Budget
from fourfold.engine.pruning import pruning_for
from fourfold.engine.solvers.numbers.chains import (
    END,
    FOUND,
    TAKEN,
    Chains,
    beaten_replies,
    shortest_chain,
)
from fourfold.engine.solvers.numbers.prover import Prover
from fourfold.proofs import Proof
from fourfold.proofs.proof import LONGEST_WIN, MOST_ENTRIES, Entry
from fourfold.proofs.replay import Plan, Replay
from fourfold.proving.errors import NotProvenError
from fourfold.rules import ONGOING, Move, State

_CHAIN_STEPS = 20_000
_PLANS_TRIED = 8

_Line = tuple[int, Plan]  # a win that leaves the loser no choice: its plies, and the winner's moves


class _Reply(NamedTuple):
    """A whole turn of the loser's."""

    plies: int
    move: Move  # the last of them
    end: State
    line: _Line | None


class StrategyWriter:
    """Adds entries to a proof. Each one's plies are more than those of the entries it leads to."""

    def __init__(self, proof: Proof, prover: Prover, budget: Budget) -> None:
        self.proof, self.budget, self._prover = proof, budget, prover
        self._variant, self._rules = prover.variant, prover.variant.rules
        self._replay = Replay(proof, every_reply=False, progress=None)
        self._pruning = pruning_for(prover.variant)
        self._winner, self._depth = self._replay.winner, 0
        self._path: set[State] = set()
        self._has_plans = not self._variant.repeats

    def write(self, state: State) -> int:
        """Write the entries for a state that is known to be won, and return its plies."""
        if state.result != ONGOING:
            return 0
        if state.turn != self._winner:
            return self._defences(state)[0]
        return self._enter(state, self._line(state))

    def _enter(self, state: State, line: _Line | None) -> int:
        if line and line[0] == 1:
            return 1
        entries, symmetries = self.proof.entries, self.proof.symmetries
        key, symmetry = symmetries.least_image(state)
        if key not in entries:
            plies, moves = line or self._quiet(state)
            # An image of the position may have come up meanwhile, with a shorter win.
            entries.setdefault(key, Entry(plies, symmetries.to_image(symmetry, moves)))
            if len(entries) > MOST_ENTRIES:
                raise NotProvenError(f"the strategy has more than {MOST_ENTRIES:,} entries")
        return entries[key].plies

    def _quiet(self, state: State) -> tuple[int, Plan]:
        budget, winner = self.budget, self.proof.winner
        if state in self._path:
            # The table lost a win, and found another that leads in a circle. A new one has none.
            self._prover.forget()
            self._path.clear()
        if budget.spent or self._prover.explore(state, self._winner, budget).proof:
            raise NotProvenError("the limit came while the strategy was being written")
        if self._depth >= LONGEST_WIN // 2:
            raise NotProvenError("the strategy found is too long for a file")
        budget.report(f"writing {winner}'s strategy: {len(self.proof.entries):,} entries")
        move = self._prover.best_move(state)
        after = self._rules.play(state, move.bit)
        self._depth += 1
        self._path.add(state)
        try:
            if after.result != ONGOING or after.turn == self._winner:
                return 1 + self.write(after), (move,)
            plies, plan = self._defences(after)
            return 1 + plies, (move, *plan)
        finally:
            self._depth -= 1
            self._path.discard(state)

    def _defences(self, state: State) -> tuple[int, Plan]:
        """With the loser to move: the plies, and the plan that saves the most entries."""
        replies = list(self._replies(state))
        plan: Plan = ()
        beaten: set[State] = set()
        if self._has_plans and self._depth:  # a plan needs an entry to belong to
            lined = [(reply, reply.line) for reply in replies if reply.line and reply.line[0] > 1]
            for moves, _ in Counter(line[1] for _, line in lined).most_common(_PLANS_TRIED):
                found = self._beaten(state, moves, [reply for reply, _ in lined])
                if len(found) > len(beaten):
                    plan, beaten = moves, found
        longest = 0
        for plies, _, end, line in replies:
            if end.result == ONGOING:
                plies += 2 * len(plan) + 1 if end in beaten else self._enter(end, line)
            longest = max(longest, plies)
        return longest, plan

    def _replies(self, state: State, plies: int = 1) -> Iterator[_Reply]:
        for move in self._replay.defences(state):
            after = self._rules.play(state, move.bit)
            if after.result == ONGOING and after.turn == state.turn:
                yield from self._replies(after, plies + 1)
            else:
                yield _Reply(plies, move, after, self._line(after))

    def _line(self, state: State) -> _Line | None:
        if state.result != ONGOING:
            return None
        chains, named = self._prover.chains, self._variant.move_of_bit
        if isinstance(chains, Chains):
            plies = shortest_chain(self._rules, chains, state, _CHAIN_STEPS)
            self.budget.spend(min(int(chains.notes[TAKEN]), self.budget.nodes_left))
            chains.notes[TAKEN] = 0
            cells = chains.notes[FOUND : FOUND + plies // 2].tolist()
            return (plies, tuple(named[1 << cell] for cell in cells)) if plies else None
        moves: list[Move] = []
        while state.result == ONGOING and state.turn == self._winner:
            move = named.get(self._pruning.worthwhile(self._rules, state, self._rules.moves(state)))
            if move is None or (moves and not self._has_plans):
                return None
            moves.append(move)
            state = self._rules.play(state, move.bit)
        return (len(moves), tuple(moves)) if state.result == self._winner else None

    def _beaten(self, state: State, plan: Plan, replies: list[_Reply]) -> set[State]:
        """Those of the replies' positions in which the plan wins."""
        chains = self._prover.chains
        if not isinstance(chains, Chains):
            return {r.end for r in replies if self._replay.wins_this_turn(r.end, plan)}
        chains.notes[FOUND : FOUND + len(plan) + 1] = [
            *(move.bit.bit_length() - 1 for move in plan),
            END,
        ]
        beaten = beaten_replies(self._rules, chains, state)
        return {reply.end for reply in replies if reply.move.bit & beaten}
