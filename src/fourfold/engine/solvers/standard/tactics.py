"""Threats: the cells where one more disc would make a line."""

from fourfold.rules import Bits, Grid


def safe_drops(grid: Grid, occupied: Bits, other_threats: Bits) -> Bits:
    """The landing cells after which the opponent cannot win at once."""
    drops = grid.landings(occupied)
    forced = drops & other_threats
    if forced:
        drops = forced & 0 if forced & (forced - 1) else forced
    return drops & ~(other_threats >> 1)


def killing_drop(grid: Grid, own: Bits, occupied: Bits, other_threats: Bits) -> Bits:
    """A safe drop that leaves the opponent none, and so wins in three plies; or no cell.

    Two cells or more must be empty.
    """
    drops = safe_drops(grid, occupied, other_threats)
    while drops:
        drop = drops & -drops
        after = occupied | drop
        if not safe_drops(grid, after, grid.threats(own | drop, grid.cells ^ after)):
            return drop
        drops ^= drop
    return drops


def cells_above(grid: Grid, cells: Bits) -> Bits:
    """Every cell that is higher than one of these in its column."""
    marked = cells | (grid.floor << grid.height)
    return grid.cells & ~(marked ^ (marked - grid.floor))
