"""A plain search through `Game`, with no table and no pruning, for the engine to agree with."""

from tests.games import playing


def value(game, depth):
    """`(winner, plies)` if the result is forced within `depth` plies; otherwise None.

    A forced draw is `(None, None)`.
    """
    if game.outcome:
        return game.outcome.winner, 0 if game.outcome.winner else None
    if depth == 0:
        return None
    mover, values = game.turn, list(move_values(game, depth).values())
    wins = [known for known in values if known and known[0] == mover]
    if wins:
        return min(wins)
    if None in values:
        return None
    return (None, None) if (None, None) in values else max(values)


def move_values(game, depth):
    values = {}
    for move in game.legal_moves():
        game.play(move)
        known = value(game, depth - 1)
        values[move] = (known[0], known[1] + 1) if known and known[0] else known
        game.undo()
    return values


def endings(rules, seeds, last=4):
    """The last few ongoing positions of some random games."""
    for seed in seeds:
        *_, game = playing(rules, seed)
        for _ in range(last):
            game.undo()
            yield game.copy()
