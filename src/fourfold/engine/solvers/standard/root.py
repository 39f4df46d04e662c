"""Finds a position's score by asking the search for one goal after another."""

from fourfold.engine.compiled import kernel
from fourfold.engine.compiled.intrinsics import lowest_index, popcount
from fourfold.engine.compiled.memory import Address, peek, poke
from fourfold.engine.solvers.standard.book import book_score, least_by_book
from fourfold.engine.solvers.standard.book_file import BOOK_EMPTIES
from fourfold.engine.solvers.standard.scores import UNKNOWN, win_score
from fourfold.engine.solvers.standard.search import search
from fourfold.engine.solvers.standard.shape import Shape
from fourfold.engine.solvers.standard.tactics import safe_drops
from fourfold.engine.solvers.standard.threads import OVERTAKEN, SPENT
from fourfold.engine.solvers.standard.workspace import (
    BEST_CELL,
    BOOK,
    CUTTING_CELL,
    FRAME_GOAL,
    HALT,
    HIGHEST,
    LOWEST,
    MOST_NODES,
    NEXT_POLL,
    NODES,
    ROOT_EMPTIES,
    frame_at,
)
from fourfold.rules import Bits, Grid

_QUICK_PLIES = 13  # wins this short are cheap to find or rule out, so they are tried first


@kernel
def narrow(
    shape: Shape, work: Address, own: Bits, other: Bits, plies: int, most_nodes: int, resume: bool
) -> bool:
    """Bring LOWEST and HIGHEST together, by searches that look no further than `plies`.

    To `resume` is to go on from the bounds that the workspace holds, for one goal only. The
    answer is whether any goal is left to try.
    """
    grid = shape.as_grid()
    occupied = own | other
    empty = grid.cells ^ occupied
    empties = popcount(empty)
    own_threats, other_threats = grid.threats(own, empty), grid.threats(other, empty)
    poke(work, NODES, 0)
    poke(work, MOST_NODES, most_nodes)
    poke(work, ROOT_EMPTIES, empties)
    if not resume:
        _first_bounds(grid, work, occupied, own_threats, other_threats)
    known = UNKNOWN
    if empties == BOOK_EMPTIES and peek(work, BOOK) and plies >= empties:
        known = book_score(peek(work, BOOK), grid, own, occupied)
        poke(work, HIGHEST, min(known, peek(work, HIGHEST)))
        drops = _drops_that_may_score(grid, work, own, occupied, other_threats, known)
        if popcount(drops) == 1 and peek(work, LOWEST) < known < UNKNOWN:
            poke(work, LOWEST, known)
            poke(work, BEST_CELL, lowest_index(drops))
    answered = False
    while True:
        goal = _next_goal(peek(work, LOWEST), peek(work, HIGHEST), empties, plies)
        if goal == UNKNOWN or (resume and answered):
            return goal != UNKNOWN
        goal = known if known == peek(work, HIGHEST) else goal
        poke(frame_at(work, empties), FRAME_GOAL, goal)
        poke(work, HALT, 0)
        poke(work, NEXT_POLL, 0)
        score = search(shape, work, own, occupied, own_threats, other_threats, empties, goal)
        if peek(work, HALT) == SPENT:
            return True
        if peek(work, HALT) == OVERTAKEN:
            continue  # the table leads back down to what is still open
        answered, known = True, UNKNOWN
        if score >= goal:
            poke(work, LOWEST, score)
            poke(work, BEST_CELL, peek(work, CUTTING_CELL))
        else:
            poke(work, HIGHEST, score)


def _drops_that_may_score(
    grid: Grid, work: Address, own: Bits, occupied: Bits, other_threats: Bits, score: int
) -> Bits:
    """The safe drops, less those that the book shows to fall short of this score."""
    kept = drops = safe_drops(grid, occupied, other_threats)
    while drops:
        drop = drops & -drops
        drops ^= drop
        if -least_by_book(peek(work, BOOK), grid, own ^ occupied, occupied | drop) < score:
            kept ^= drop
    return kept


def _first_bounds(
    grid: Grid, work: Address, occupied: Bits, own_threats: Bits, other_threats: Bits
) -> None:
    empties = popcount(grid.cells ^ occupied)
    landings = grid.landings(occupied)
    drops = safe_drops(grid, occupied, other_threats)
    lowest, highest = -win_score(empties, 4), win_score(empties, 3)
    if landings & own_threats:
        drops = landings & own_threats
        lowest = highest = win_score(empties, 1)
    elif not drops:
        drops = landings & other_threats if landings & other_threats else landings
        lowest = highest = -win_score(empties, 2)
    poke(work, LOWEST, lowest)
    poke(work, HIGHEST, highest)
    poke(work, BEST_CELL, lowest_index(drops))


def _next_goal(lowest: int, highest: int, empties: int, plies: int) -> int:
    """A goal above `lowest` and up to `highest` that `plies` can decide, or UNKNOWN."""
    if lowest >= highest:
        return UNKNOWN
    for reach in (min(plies, _QUICK_PLIES), plies):
        if reach >= empties:
            break
        win, loss = win_score(empties, (reach - 1) | 1), -win_score(empties, reach & ~1)
        if lowest < win <= highest:
            return win
        if lowest <= loss < highest:
            return loss + 1
        if lowest >= win or highest <= loss:
            return (lowest + highest + 1) >> 1
        if reach == plies:
            return UNKNOWN
    if lowest < 0 < highest:
        # First ask whether the player with the odd cells wins: pairings refute that soonest.
        return 0 if empties & 1 else 1
    return lowest + 1 if lowest >= 0 else highest
