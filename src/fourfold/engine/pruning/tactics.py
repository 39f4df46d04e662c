"""Moves that can be left out because of a win in one or two plies."""

from fourfold.rules import Bits, Board, Grid, Rules, State
from fourfold.rules.grid import run_starts


def lowest(moves: Bits) -> Bits:
    return moves & -moves


def by_trial(rules: Rules, state: State, moves: Bits) -> Bits:
    """A move that wins at once; or else those that don't lose at once. It suits any game."""
    kept = untried = moves
    while untried:
        move = lowest(untried)
        untried ^= move
        result = rules.play(state, move).result
        if result == state.turn:
            return move
        if result == 1 - state.turn:
            kept ^= move
    return kept if kept else lowest(moves)


def first_win(rules: Rules, state: State, moves: Bits) -> Bits:
    """One of these moves that wins at once, or none."""
    while moves:
        move = lowest(moves)
        moves ^= move
        if rules.play(state, move).result == state.turn:
            return move
    return moves


def safe_drops(board: Grid, occupied: Bits, dangers: Bits) -> Bits:
    """The feet of the drops after which the opponent can't drop onto one of `dangers`.

    Where there is none, one drop stands for all: a block, if there is anything to block.
    """
    landings = board.landings(occupied)
    urgent = landings & dangers
    if urgent:
        return board.feet(lowest(urgent))
    safe = landings & ~(dangers >> 1)
    return board.feet(safe if safe else lowest(landings))


def urgent_cells(board: Board, state: State, cells: Bits) -> Bits:
    """Where a move is a cell and a cell stays playable: a win, or else a block, or else all."""
    wins = board.threats(state.own, cells)
    if wins:
        return lowest(wins)
    blocks = board.threats(state.other, cells)
    return lowest(blocks) if blocks else cells


def near_threats(board: Grid, discs: Bits, blockers: Bits) -> Bits:
    """The empty cells of the open lines that lack two discs at most."""
    free, found = board.cells & ~blockers, discs & 0
    empty = free & ~discs
    for step in (1, board.stride - 1, board.stride, board.stride + 1):
        one = two = three = discs & 0
        for distance in range(board.line):
            gaps = empty >> (distance * step)
            three |= two & gaps
            two |= one & gaps
            one |= gaps
        starts = run_starts(free, step, board.line) & ~three
        for distance in range(board.line):
            found |= starts << (distance * step)
    return found & empty
