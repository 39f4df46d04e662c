"""Shipped puzzles with the traits that a test needs."""

from fourfold.puzzles import shipped


def find_puzzle(rules, wanted):
    """The number of the first puzzle for which `wanted` holds, and that puzzle."""
    return next((n, p) for n, p in enumerate(shipped(rules).puzzles, 1) if wanted(p))


def first_moves(puzzle, merit):
    """The legal first moves with this merit, each with its judgement."""
    step = puzzle.steps[""]
    judged = {str(move): step.get(move) or step["*"] for move in puzzle.game().legal_moves()}
    return {move: judgement for move, judgement in judged.items() if judgement.merit == merit}


def own_moves(puzzle, line):
    """The solver's plies among those of a line."""
    game, own = puzzle.game(), []
    for move in line:
        own += [move] if game.turn is puzzle.solver else []
        game.play(move)
    return own
