"""Forcing sequences: each move makes three in a line, the reply is forced, and the last makes two.

The search follows the geometry's lines through each new disc, and so never scans the whole cube.
Throughout, `own` is to move and has no win at once.
"""

from typing import NamedTuple

import numpy as np

from fourfold.engine.compiled import compiled, inlined, kernel
from fourfold.engine.compiled.intrinsics import from_halves, low_half, lowest_index, popcount
from fourfold.engine.solvers.depth.table import Words, mixed, variable
from fourfold.rules import Bits, Cube
from fourfold.rules.geometry import Geometry

LONGEST = 24  # moves of the attacker; each takes two cells, and the first needs two discs
WINS = -1

# The parts of `Workspace.scratch`. A sequence is kept as its length, then its cells.
NODES, CEILING, _NODE_LIMIT, FOUND = range(4)  # no search takes NODES past CEILING
_SEQUENCE = LONGEST + 1
_KNOWN = FOUND + _SEQUENCE  # sequences that answered earlier replies
_MOST_KNOWN = 64

# A search answers with a sequence's length, or with one of these.
_NONE, _NONE_YET = 0, -1

_LINES_A_CELL = 8  # at most seven, then a 0
_DEPTH_BITS = 31


class Workspace(NamedTuple):
    through: Words  # for each cell, the lines through it
    failures: Words  # hashes of positions, each with the depth to which it has no sequence
    scratch: Words


def new_workspace(geometry: Geometry, failures: int = 1 << 16) -> Workspace:
    through = np.zeros((len(geometry.cells), _LINES_A_CELL), np.int64)
    for cell in geometry.cells:
        lines = [low_half(sum(1 << c for c in line)) for line in geometry.lines if cell in line]
        through[cell, : len(lines)] = lines
    scratch = np.zeros(_KNOWN + _MOST_KNOWN * _SEQUENCE, np.int64)
    return Workspace(through.ravel(), np.zeros(failures, np.int64), scratch)


@kernel
def shortest_sequence(cube: Cube, own: Bits, other: Bits, nodes: int, work: Workspace) -> int:
    """Its length, with its cells after `scratch[FOUND]`; or 0 if these nodes find none."""
    return _shortest(cube, own, other, nodes, work)


@kernel
def open_replies(
    cube: Cube, own: Bits, other: Bits, nodes: int, most: int, work: Workspace
) -> Bits:
    """With `other` to move: the replies after which `own` has no sequence that `nodes` can find.

    It stops once there are more than `most`.
    """
    scratch, empty = work.scratch, cube.cells & ~(own | other)
    forced = cube.threats(own, empty)
    replies, found, known = forced if forced else empty, own & 0, 0
    while replies and popcount(found) <= most:
        reply = replies & -replies
        replies ^= reply
        answered = (forced & ~reply) != 0
        for earlier in range(known):
            start = _KNOWN + earlier * _SEQUENCE
            answered = answered or _works(cube, own, other | reply, start, work)
        if answered:
            continue
        if _shortest(cube, own, other | reply, nodes, work):
            for word in range(_SEQUENCE):
                scratch[_KNOWN + known * _SEQUENCE + word] = scratch[FOUND + word]
            known += 1
        else:
            found |= reply
    return found


@kernel
def beaten_replies(cube: Cube, own: Bits, other: Bits, work: Workspace) -> Bits:
    """With `other` to move: the replies after which the sequence at `scratch[FOUND]` wins."""
    replies, beaten = cube.cells & ~(own | other), own & 0
    while replies:
        reply = replies & -replies
        replies ^= reply
        if _works(cube, own, other | reply, variable(FOUND), work):
            beaten |= reply
    return beaten


@kernel
def counterplay(cube: Cube, own: Bits, other: Bits, most: int, work: Workspace) -> int:
    """How many positions `own` can reach by making threes, up to `most`; or WINS.

    It empties the table of failures, so give it a workspace with a small one.
    """
    for place in range(len(work.failures)):
        work.failures[place] = 0
    scratch, due = work.scratch, cube.threats(other, ~own)
    scratch[NODES], scratch[_NODE_LIMIT] = 0, most
    starts = _starts(work.through, own, other)
    length = _search(own, other, starts, due, variable(LONGEST), variable(FOUND + 1), work)
    return WINS if length > 0 else int(scratch[NODES])


@inlined
def _starts(through: Words, own: Bits, other: Bits) -> Bits:
    starts, discs = own & 0, own
    while discs:
        starts |= _gaps(through, discs & -discs, own, other)[1]
        discs &= discs - 1
    return starts


@inlined
def _gaps(through: Words, cell: Bits, discs: Bits, against: Bits) -> tuple[Bits, Bits]:
    """On the open lines through this disc: the gaps in threes, and the gaps in twos."""
    in_threes = in_twos = discs & 0
    index = lowest_index(cell) * _LINES_A_CELL
    while through[index]:
        line = from_halves(discs, through[index], 0)
        gaps = line & ~discs
        count = 0 if line & against else popcount(gaps)
        in_threes |= gaps if count == 1 else gaps & 0
        in_twos |= gaps if count == 2 else gaps & 0
        index += 1
    return in_threes, in_twos


@compiled
def _works(cube: Cube, own: Bits, other: Bits, start: int, work: Workspace) -> bool:
    due = cube.threats(other, ~own)
    for step in range(work.scratch[start]):
        move = cube.bit(work.scratch[start + 1 + step])
        if move & (own | other) or due & ~move:
            return False
        own |= move
        reply, _ = _gaps(work.through, move, own, other)
        if popcount(reply) != 1:
            return reply != 0
        other |= reply
        due, _ = _gaps(work.through, reply, other, own)
    return False


@compiled
def _shortest(cube: Cube, own: Bits, other: Bits, nodes: int, work: Workspace) -> int:
    scratch, due = work.scratch, cube.threats(other, ~own)
    scratch[_NODE_LIMIT] = min(scratch[NODES] + nodes, scratch[CEILING])
    starts = _starts(work.through, own, other)
    length, depth = _NONE_YET, 0
    while length == _NONE_YET and depth < LONGEST and scratch[NODES] < scratch[_NODE_LIMIT]:
        depth += 1
        length = _search(own, other, starts, due, depth, variable(FOUND + 1), work)
    scratch[FOUND] = max(length, 0)
    return max(length, 0)


@compiled
def _search(
    own: Bits, other: Bits, starts: Bits, due: Bits, depth: int, slot: int, work: Workspace
) -> int:
    """`starts` holds every cell that makes a three, and `due` those that must be blocked."""
    through, failures, scratch = work
    if scratch[NODES] >= scratch[_NODE_LIMIT]:
        return _NONE_YET
    scratch[NODES] += 1
    if due & (due - 1):
        return _NONE
    key = mixed(low_half(own) ^ mixed(low_half(other)))
    place = key >> 32 & (len(failures) - 1)
    if not (failures[place] ^ key) & ~_DEPTH_BITS and failures[place] & _DEPTH_BITS >= depth:
        return _NONE if failures[place] & _DEPTH_BITS == _DEPTH_BITS else _NONE_YET
    result = _NONE
    moves = starts & (due if due else ~(own | other))
    while moves:
        move = moves & -moves
        moves ^= move
        reply, fresh = _gaps(through, move, own | move, other)
        if not reply:
            starts ^= move
            continue
        scratch[slot] = lowest_index(move)
        if reply & (reply - 1):
            return 1
        length = _NONE_YET
        if depth > 1:
            counter, _ = _gaps(through, reply, other | reply, own | move)
            after = own | move, other | reply
            length = _search(after[0], after[1], starts | fresh, counter, depth - 1, slot + 1, work)
        if length > 0:
            return length + 1
        result = min(result, length)
    if scratch[NODES] < scratch[_NODE_LIMIT]:
        failures[place] = key & ~_DEPTH_BITS | (depth if result else _DEPTH_BITS)
    return result
