"""The solver's scale, which is Pascal Pons's.

A score belongs to the player to move. A draw is 0. A win is 1 if it comes with the winner's last
possible disc, and 1 more for each turn sooner. A loss is the negative of the opponent's win. So a
score depends on when the game ends, not on how far away that is, and needs no change from ply to
ply but its sign.
"""

UNKNOWN = 100  # beyond the scores of every board


def win_score(empties: int, plies: int) -> int:
    """The winner's score, when the game ends `plies` from a position with this many empty cells.

    It is 0 if the board is full by then.
    """
    return max(((empties - plies) >> 1) + 1, 0)


def plies_to_end(empties: int, score: int) -> int:
    """The plies to a win or a loss. The mover wins on odd plies, and loses on even ones."""
    plies = empties - 2 * (abs(score) - 1)
    return plies - (plies + (score > 0)) % 2


def horizon(empties: int, goal: int) -> int:
    """The plies that decide whether the score reaches `goal`."""
    return empties - 2 * max(goal - 1, -goal)
