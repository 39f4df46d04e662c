"""Finds the quiet moves that leave a forcing sequence, sooner or later, against every defence.

It is a depth-first proof-number search over the positions that have no sequence yet. A position's
*cost* estimates how many more of those its proof will need: 0 once it is proven.
"""

import math
from dataclasses import dataclass, field

from fourfold.engine.budget import NO_BOUND, Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.depth.deepening import OutOfBudgetError
from fourfold.engine.solvers.qubic import sequences
from fourfold.engine.solvers.qubic.sequences import CEILING, FOUND, NODES, WINS
from fourfold.proofs import Entry
from fourfold.proofs.positions import Key, Symmetries
from fourfold.rules import Bits, Cube, State, Variant
from fourfold.rules.bits import indexes

_GLANCE_NODES = 3_000  # for a sequence after each reply to each candidate
_CAREFUL_NODES = 100_000  # for a sequence in a position that is about to be expanded
_THOROUGH_NODES = 5_000_000  # for a sequence in the position that was asked about
_SURVEYED = 28  # the moves whose replies are counted
_CANDIDATES = 8  # those of them that are kept
_SYMMETRIC_DISCS = 4  # with fewer, some moves are likely to be images of each other
_FORCING_HANDICAP = 2
_WAYS_OF_A_THREAT = 30  # what a sequence that the defender threatens counts for
# By the attacker's discs: the logarithm of a level position's cost, and the weight of an edge.
_BY_DISCS = {0: (9.0, 0.0), 1: (7.0, 0.0), 2: (5.1, 1.0), 3: (3.6, 1.0)}
_LATER = (0.9, 0.25)
_STUBBORNNESS = 2.0  # a candidate is left when it costs this many times the next best


@dataclass(eq=False, slots=True)
class _Position:
    """The attacker is to move. The discs are those of the least image."""

    own: Bits
    other: Bits
    cost: float
    candidates: list["_Candidate"] | None = None


@dataclass(eq=False, slots=True)
class _Candidate:
    move: Bits
    handicap: float
    replies: Bits  # those that leave no sequence
    positions: list[_Position] = field(default_factory=list)

    def cost(self) -> float:
        return sum(position.cost for position in self.positions) * self.handicap


class Strategist:
    def __init__(self, variant: Variant) -> None:
        self._variant, self._cube = variant, Cube()
        self._symmetries, self._budget = Symmetries(variant), Budget(Limit())
        self._work = sequences.new_workspace(variant.geometry)
        self._defence = sequences.new_workspace(variant.geometry, failures=256)
        self._lines = [sum(1 << cell for cell in line) for line in variant.geometry.lines]
        self._positions: dict[Key, _Position] = {}
        self._expanded = 0
        self.entries: dict[Key, Entry] = {}

    def __len__(self) -> int:
        return len(self._positions)

    def warm(self) -> None:
        sequences.shortest_sequence(self._cube, 0, 0, 0, self._work)
        sequences.open_replies(self._cube, 0, 0, 0, 0, self._work)
        sequences.beaten_replies(self._cube, 0, 0, self._work)
        self._counterplay(0, 0)

    def solve(self, own: Bits, other: Bits, budget: Budget) -> tuple[bool, int, Bits] | None:
        """Whether `own`, to move, wins or loses; within how many plies; and its move.

        Neither side may have a line, nor `own` a win at once. The winner's entries are added.
        """
        self._budget = budget
        self._charge()
        if self._sequence(own, other, _THOROUGH_NODES):
            return self._win(own, other)
        empty = [1 << cell for cell in indexes(self._cube.cells & ~(own | other))]
        threats = self._cube.threats(other, ~own)
        tries = [move for move in empty if not threats & ~move]
        # The win and the loss race each other, like two candidates.
        win = _Candidate(0, 1, 0, [self._position(own, other)])
        loss = _Candidate(0, 1, 0, [self._position(other, own | move) for move in tries])
        race = _Position(own, other, 1, [win, loss])
        self._prove(race, math.inf)
        if race.cost:
            return None
        if not win.cost():
            return self._win(own, other)
        plies, move = max(
            ((self._enter(other, own | m), m) for m in tries), default=(1, threats & -threats)
        )
        return False, plies + 1, move

    def _win(self, own: Bits, other: Bits) -> tuple[bool, int, Bits]:
        plies = self._enter(own, other)
        key, symmetry = self._symmetries.least_image(State(own, other))
        return True, plies, self._symmetries.from_image(symmetry, self.entries[key].moves)[0].bit

    def _position(self, own: Bits, other: Bits) -> _Position:
        key, _ = self._symmetries.least_image(State(own, other))
        if key not in self._positions:
            self._positions[key] = _Position(key[0], key[1], self._first_cost(own, other))
        return self._positions[key]

    def _first_cost(self, own: Bits, other: Bits) -> float:
        """A guess, with weights fitted to the sizes of finished proofs."""
        start, weight = _BY_DISCS.get(own.bit_count(), _LATER)
        block = self._cube.threats(other, ~own)
        own |= block
        # Every way in which the defender can force the play needs an answer of its own.
        ways = self._counterplay(other, own)
        if ways == WINS:
            ways = _WAYS_OF_A_THREAT
        edge = 0.0
        for line in self._lines:
            if not line & other:
                edge += (0, 0.25, 1.1, 1.1, 0)[(line & own).bit_count()]
            elif not line & own:
                edge -= (0, 0.16, 0.65, 0.65)[(line & other).bit_count()]
        return 1 + math.exp(start - weight * edge + 0.6 * bool(block)) * math.pow(ways, 0.6)

    def _prove(self, position: _Position, most: float) -> None:
        """Work on a position until it is proven, hopeless, or costs more than `most`."""
        if position.candidates is None:
            self._expand(position)
        while position.cost:
            ranked = sorted(position.candidates or (), key=_Candidate.cost)
            position.cost, rival = [*map(_Candidate.cost, ranked), math.inf, math.inf][:2]
            if not 0 < position.cost <= most or position.cost == math.inf:
                return
            slack = min(most, rival * _STUBBORNNESS) - position.cost
            hardest = max(ranked[0].positions, key=lambda reply: reply.cost)
            self._prove(hardest, hardest.cost + slack / ranked[0].handicap)

    def _expand(self, position: _Position) -> None:
        own, other = position.own, position.other
        if self._sequence(own, other, _CAREFUL_NODES):
            position.cost, position.candidates = 0, []
            return
        self._expanded += 1
        most, found = 64, []
        for place, move in enumerate(self._promising_moves(own, other)):
            draws = own | other | move == self._cube.cells  # no reply is left, yet nothing is won
            if draws or self._counterplay(other, own | move) == WINS:
                continue
            replies = sequences.open_replies(
                self._cube, own | move, other, _GLANCE_NODES, most, self._work
            )
            self._charge()
            if replies.bit_count() <= most:
                # A three has one reply, but gains nothing that couldn't be had later.
                forcing = bool(self._cube.threats(own | move, ~other))
                found.append(
                    _Candidate(move, 1 + 0.02 * place + _FORCING_HANDICAP * forcing, replies)
                )
                if not forcing:
                    most = min(most, 2 * replies.bit_count() + 4)
            if not replies:
                break
        found.sort(key=lambda candidate: candidate.replies.bit_count() * candidate.handicap)
        position.candidates = found[:_CANDIDATES]
        for candidate in position.candidates:
            after = (
                self._position(own | candidate.move, other | 1 << cell)
                for cell in indexes(candidate.replies)
            )
            candidate.positions = list(dict.fromkeys(after))

    def _promising_moves(self, own: Bits, other: Bits) -> list[Bits]:
        """The block that is due; or else cells by the open lines through them, twos first."""
        due = self._cube.threats(other, ~own)
        if due:
            return [due] if due.bit_count() == 1 else []
        worth = dict.fromkeys(indexes(self._cube.cells & ~(own | other)), 0.0)
        for line in self._lines:
            mine, theirs = (line & own).bit_count(), (line & other).bit_count()
            if not (mine and theirs):
                for cell in indexes(line & ~(own | other)):
                    worth[cell] += (0, 0.7, 2)[theirs] if theirs else (1, 3, 1)[mine]
        moves = [1 << cell for cell in sorted(worth, key=lambda cell: -worth[cell])]
        if own.bit_count() < _SYMMETRIC_DISCS:
            image = self._symmetries.least_image
            moves = list({image(State(own | move, other))[0]: move for move in moves}.values())
        return moves[:_SURVEYED]

    def _enter(self, own: Bits, other: Bits) -> int:
        """Write the entries of a proven position, and return its plies."""
        key, _ = self._symmetries.least_image(State(own, other))
        if key not in self.entries:
            own, other = key[:2]
            known = self._positions.get(key)
            if known and known.candidates and not known.cost:
                plies, moves = self._quiet(own, other, min(known.candidates, key=_Candidate.cost))
            else:
                moves = self._sequence(own, other, NO_BOUND)
                plies = 2 * len(moves) + 1
            self.entries[key] = Entry(plies, tuple(self._variant.move_of_bit[m] for m in moves))
        return self.entries[key].plies

    def _quiet(self, own: Bits, other: Bits, choice: _Candidate) -> tuple[int, list[Bits]]:
        """The move, and as a plan the sequence that it threatens. Other replies get entries."""
        own |= choice.move
        if forced := self._cube.threats(own, ~other):
            return 2 + self._enter(own, other | forced), [choice.move]
        plan = self._sequence(own, other, _CAREFUL_NODES)
        beaten = sequences.beaten_replies(self._cube, own, other, self._work)
        rest = indexes(self._cube.cells & ~(own | other | beaten))
        plies = max([2 * len(plan) + 1, *(self._enter(own, other | 1 << cell) for cell in rest)])
        return 2 + plies, [choice.move, *plan]

    def _sequence(self, own: Bits, other: Bits, nodes: int) -> list[Bits]:
        length = sequences.shortest_sequence(self._cube, own, other, nodes, self._work)
        self._charge()
        return [1 << int(cell) for cell in self._work.scratch[FOUND + 1 :][:length]]

    def _counterplay(self, own: Bits, other: Bits) -> float:
        return sequences.counterplay(self._cube, own, other, 200, self._defence)

    def _charge(self) -> None:
        self._budget.spend(int(self._work.scratch[NODES]))
        self._work.scratch[NODES], self._work.scratch[CEILING] = 0, self._budget.nodes_left
        self._budget.report(f"{self._expanded:,} quiet positions, {len(self.entries):,} entries")
        if self._budget.spent:
            raise OutOfBudgetError
