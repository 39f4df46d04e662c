"""Says from the rules alone why a move lost: what was threatened, and where."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from fourfold.language import all_of, t
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.effects import acting_cell
from fourfold.rules.outcome import PLAYERS

_LONGEST_TURN = 3  # plies; a longer one is not followed to its end


class Tactic(NamedTuple):
    words: str = ""
    cells: tuple[str, ...] = ()  # to mark


def tactic_of(variant: Variant, before: State, move: Move, replies: Container[Move]) -> Tactic:
    """What the move overlooked. `replies` are the opponent's moves that are worth a look."""
    after, other = variant.rules.play(before, move.bit), 1 - before.turn
    mover, winner = PLAYERS[before.turn].colour, PLAYERS[other].colour
    if missed := _winning_cells(variant, before):
        return Tactic("", _names(variant, missed))
    if after.result == other:
        cells = [cell for line in variant.deciding_lines(after) for cell in line]
        return Tactic(t("The move itself ended the game."), _names(variant, cells))
    if after.result != ONGOING or after.turn != other:
        return Tactic()
    if cells := _winning_cells(variant, after):
        standing = [cell for cell in _winning_cells(variant, before.passed()) if cell in cells]
        names = _names(variant, standing or cells)
        if standing:
            return Tactic(
                t(
                    "{winner} threatened to win at {cell}, and it went unblocked.",
                    winner=winner,
                    cell=names[0],
                ),
                names,
            )
        return Tactic(
            t("The move itself opened {cell} for {winner}.", cell=names[0], winner=winner), names
        )
    legal = variant.rules.moves(after)
    for reply in (reply for reply in variant.moves if reply.bit & legal and reply in replies):
        for _, cornered in _turns(variant, after, reply):
            if cornered.result == ONGOING and (tactic := _trap(variant, cornered, mover, winner)):
                return tactic
    return Tactic()


def _trap(variant: Variant, state: State, loser: str, winner: str) -> Tactic | None:
    """Describes a position in which every turn loses at once, or to the reply."""
    fatal, threats = [], []
    for cell, after in _turns(variant, state):
        if after.result == 1 - state.turn:
            fatal.append(cell)
        elif after.result == ONGOING and (cells := _winning_cells(variant, after)):
            threats += cells
        else:
            return None
    names = _names(variant, _winning_cells(variant, state.passed()) or fatal)
    if len(names) > 1 and threats:
        return Tactic(_double_threat(variant, names, loser, winner), names)
    if len(opened := _names(variant, threats)) > 1 and len(names) == 1:
        second = next(name for name in opened if name != names[0])
        words = t(
            "Then {winner} threatened {cell}, and blocking it would open {above}.",
            winner=winner,
            cell=names[0],
            above=second,
        )
        return Tactic(words, (names[0], second))
    return Tactic(
        t("Then {loser} had no safe move left.", loser=loser), _names(variant, [*fatal, *threats])
    )


def _turns(
    variant: Variant, state: State, only: Move | None = None, plies: int = _LONGEST_TURN
) -> Iterator[tuple[int | None, State]]:
    """Each way to finish the turn: the cell where its last ply acts, and the state after it."""
    legal = only.bit if only else variant.rules.moves(state)
    for move in (move for move in variant.moves if move.bit & legal):
        after = variant.rules.play(state, move.bit)
        if after.result == ONGOING and after.turn == state.turn and plies > 1:
            yield from _turns(variant, after, None, plies - 1)
        elif after.result != ONGOING:
            yield acting_cell(variant.effects(state, move)), after
        else:
            yield None, after


def _winning_cells(variant: Variant, state: State) -> list[int]:
    """Where the player to move can win in this turn."""
    if not variant.rules.moves(state):  # after a pass, which the rules never make
        return []
    ends = _turns(variant, state)
    return [cell for cell, after in ends if after.result == state.turn and cell is not None]


def _names(variant: Variant, cells: Iterable[int | None]) -> tuple[str, ...]:
    known = sorted({cell for cell in cells if cell is not None})
    return tuple(variant.geometry.cells[cell].name for cell in known)


def _double_threat(variant: Variant, names: tuple[str, ...], loser: str, winner: str) -> str:
    places = {(c.layer, c.row) for c in variant.geometry.cells.values() if c.name in names}
    parts = {"winner": winner, "loser": loser, "cells": all_of(names)}
    if len(names) == 2 and len(places) == 1 and variant.geometry.layers == 1:
        return t(
            "Then {winner} threatened two cells in row {row} ({cells}), "
            "and {loser} could stop only one.",
            **parts,
            row=places.pop()[1] + 1,
        )
    return t("Then {winner} threatened {cells}, and {loser} could stop only one.", **parts)
