"""The null-window search: does the mover's score reach a goal?"""

from fourfold.engine.compiled import compiled
from fourfold.engine.compiled.intrinsics import lowest_index
from fourfold.engine.compiled.memory import Address, peek, peek_bits, poke, poke_bits, prefetch
from fourfold.engine.solvers.standard.book import book_score, least_by_book
from fourfold.engine.solvers.standard.book_file import BOOK_EMPTIES
from fourfold.engine.solvers.standard.ordering import drop_rank, prospects_of, role_of
from fourfold.engine.solvers.standard.pairing import MOST_WITHOUT_THREATS, mover_at_most
from fourfold.engine.solvers.standard.scores import UNKNOWN, horizon, win_score
from fourfold.engine.solvers.standard.shape import Shape
from fourfold.engine.solvers.standard.table import (
    bucket_answer,
    bucket_at,
    near_answer,
    near_entry_at,
    position_hash,
    write_bucket,
    write_entry,
)
from fourfold.engine.solvers.standard.tactics import killing_drop, safe_drops
from fourfold.engine.solvers.standard.threads import SHARED_HORIZON, is_busy, mark_busy, poll
from fourfold.engine.solvers.standard.workspace import (
    BOOK,
    BUCKETS,
    BUSY,
    CHILD_DROP,
    CHILD_ENTRY,
    CHILD_HASH,
    CHILD_THREATS,
    CUTTING_CELL,
    ERA,
    FRAME_GOAL,
    FRAME_HASH,
    FRAME_QUEUE,
    HALT,
    NEXT_POLL,
    NODES,
    ROOT_EMPTIES,
    TABLE,
    TABLE_USED,
    child_at,
    frame_at,
    near_table_at,
    ordering_at,
)
from fourfold.rules import Bits

# Where no more plies than these decide a position, it goes in the near table; it isn't ordered.
_NEAR_HORIZON = 13
_UNORDERED_HORIZON = 6
_NUMBER_BITS = 4  # a place in the queue is a rank, and then the child's number


@compiled
def search(
    shape: Shape,
    work: Address,
    own: Bits,
    occupied: Bits,
    own_threats: Bits,
    other_threats: Bits,
    empties: int,
    goal: int,
) -> int:
    """A lower bound on the score if that is `goal` or more; otherwise an upper bound.

    The mover has a safe drop and no win at once. If HALT is set afterwards, the answer means
    nothing, and nothing false has been stored.
    """
    grid = shape.as_grid()
    nodes = peek(work, NODES)
    if nodes >= peek(work, NEXT_POLL) and poll(work, own, empties):
        return 0
    poke(work, NODES, nodes + 1)

    # 1. Nobody wins within two plies, and the next two need no table.
    most, least = win_score(empties, 3), -win_score(empties, 4)
    if most < goal:
        return most
    if least >= goal:
        return least
    if goal == most > 0:
        drop = killing_drop(grid, own, occupied, other_threats)
        return _reached(work, drop, most) if drop else most - 1

    # 2. The book has the score but not the move, so the root is searched all the same.
    if empties == BOOK_EMPTIES and peek(work, BOOK) and empties != peek(work, ROOT_EMPTIES):
        score = book_score(peek(work, BOOK), grid, own, occupied)
        if score != UNKNOWN:
            return score
    if empties == BOOK_EMPTIES - 1 and peek(work, BOOK) and empties != peek(work, ROOT_EMPTIES):
        score = least_by_book(peek(work, BOOK), grid, own, occupied)
        if score >= goal:
            return score

    # 3. Make every child. One may be lost on sight, or by a pairing.
    other = own ^ occupied
    frame = frame_at(work, empties)
    plies = horizon(empties, goal)
    near = plies - 1 <= _NEAR_HORIZON
    count = 0
    drops = safe_drops(grid, occupied, other_threats)
    while drops:
        drop = drops & -drops
        drops ^= drop
        after = occupied | drop
        threats = grid.threats(own | drop, grid.cells ^ after)
        if not safe_drops(grid, after, threats):
            return _reached(work, drop, most)
        if threats or goal <= MOST_WITHOUT_THREATS:
            score = -mover_at_most(grid, other, after, threats, empties - 1)
            if score >= goal:
                return _reached(work, drop, score)
        if goal == least + 1:
            # Only a loss in four plies fails this goal, and that is quicker seen than looked up.
            if not killing_drop(grid, other, after, threats):
                return _reached(work, drop, goal)
            continue
        hashed = position_hash(grid, other, after, empties - 1)
        entry = _entry_at(work, hashed, near)
        prefetch(entry, 0)
        child = child_at(frame, count)
        poke_bits(child, CHILD_DROP, drop)
        poke_bits(child, CHILD_THREATS, threats)
        poke_bits(child, CHILD_HASH, hashed)
        poke(child, CHILD_ENTRY, entry)
        count += 1

    # 4. Look every child up before searching any, and queue those that the table doesn't settle.
    best, queued = least, 0
    for number in range(count):
        child = child_at(frame, number)
        entry, hashed = peek(child, CHILD_ENTRY), peek_bits(own, child, CHILD_HASH)
        if near:
            score = near_answer(entry, hashed, 1 - goal, peek(work, ERA))
        else:
            score = bucket_answer(entry, hashed, 1 - goal)
        if score == UNKNOWN:
            poke(frame, FRAME_QUEUE + queued, number)
            queued += 1
        elif -score >= goal:
            best, queued = _reached(work, peek_bits(own, child, CHILD_DROP), -score), 0
            break
        else:
            best = max(best, -score)

    # 5. Put the likeliest first.
    if queued > 1 and plies > _UNORDERED_HORIZON:
        ordering, role = ordering_at(work), role_of(empties, goal)
        prospects = prospects_of(grid, own, other)
        for place in range(queued):
            number = peek(frame, FRAME_QUEUE + place)
            child = child_at(frame, number)
            drop, threats = peek_bits(own, child, CHILD_DROP), peek_bits(own, child, CHILD_THREATS)
            rank = drop_rank(
                grid, ordering, role, prospects, occupied, own_threats, other_threats, drop, threats
            )
            _enqueue(frame, place, rank << _NUMBER_BITS | number)

    # 6. Search them. A child that another thread is in goes to the back of the queue, once.
    hashed = position_hash(grid, own, occupied, empties)
    shared = plies >= SHARED_HORIZON and peek(work, BUSY) != 0
    if shared:
        poke_bits(frame, FRAME_HASH, hashed)
        poke(frame, FRAME_GOAL, goal)
    place, end = 0, queued
    while place < end and best < goal:
        number = peek(frame, FRAME_QUEUE + place) & ((1 << _NUMBER_BITS) - 1)
        child = child_at(frame, number)
        place += 1
        if shared:
            if 1 < place <= queued and is_busy(work, peek_bits(own, child, CHILD_HASH)):
                poke(frame, FRAME_QUEUE + end, number)
                end += 1
                continue
            mark_busy(work, peek_bits(own, child, CHILD_HASH), True)
        drop, threats = peek_bits(own, child, CHILD_DROP), peek_bits(own, child, CHILD_THREATS)
        score = -search(
            shape,
            work,
            other,
            occupied | drop,
            other_threats & ~drop,
            threats,
            empties - 1,
            1 - goal,
        )
        if shared:
            mark_busy(work, peek_bits(own, child, CHILD_HASH), False)
        if peek(work, HALT):
            return 0
        best = _reached(work, drop, score) if score >= goal else max(best, score)

    # 7. Remember the bound.
    if plies <= _NEAR_HORIZON:
        write_entry(_entry_at(work, hashed, True), hashed, best, goal, peek(work, ERA))
    else:
        write_bucket(_entry_at(work, hashed, False), hashed, best, goal, peek(work, NODES) - nodes)
        poke(work, TABLE_USED, 1)
    return best


def _reached(work: Address, drop: Bits, score: int) -> int:
    poke(work, CUTTING_CELL, lowest_index(drop))
    return score


def _entry_at(work: Address, hashed: Bits, near: bool) -> Address:
    if near:
        return near_entry_at(near_table_at(work), hashed)
    return bucket_at(peek(work, TABLE), peek(work, BUCKETS), hashed)


def _enqueue(frame: Address, length: int, item: int) -> None:
    """Insert into the queue, which runs from the highest down."""
    place = FRAME_QUEUE + length
    while place > FRAME_QUEUE and peek(frame, place - 1) < item:
        poke(frame, place, peek(frame, place - 1))
        place -= 1
    poke(frame, place, item)
