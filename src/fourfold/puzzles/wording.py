"""What a puzzle says, on the site, in the terminal and on paper. It claims only what is proven."""

from fourfold.puzzles.puzzle import Attempt, Goal, Merit, Puzzle
from fourfold.rules.outcome import PLAYERS


def title(puzzle: Puzzle) -> str:
    colour = puzzle.solver.colour
    if puzzle.goal is Goal.WIN:
        return f"{colour} to win in {puzzle.length}"
    return f"Find {colour}'s only defence"


def task(puzzle: Puzzle) -> str:
    solver = puzzle.solver
    if puzzle.goal is Goal.DEFEND:
        return f"You play {solver.colour}. Every move but one loses by force."
    return (
        f"You play {solver.colour}. Win in {_moves(puzzle.length)} of your own, "
        f"whatever {solver.opponent.colour} does."
    )


def conclusion(puzzle: Puzzle) -> str:
    """What the answer achieves."""
    solver = puzzle.solver
    if puzzle.goal is Goal.WIN:
        return f"{solver.colour} wins in {_moves(puzzle.length)}, and there is no faster way."
    opponent = solver.opponent.colour
    return (
        f"After any other first move, {opponent} wins within {_moves(puzzle.length)}. "
        f"After this one, {opponent} can't force a win within {puzzle.horizon}."
    )


def written_answer(puzzle: Puzzle) -> str:
    """One line of best play, turn by turn, and the other first moves that are as good."""
    game, turns = puzzle.game(), list[str]()
    mover = None
    for move in puzzle.answer():
        if game.state.turn != mover:
            mover = game.state.turn
            turns.append(f"{PLAYERS[mover].colour} {move}")
        else:
            turns[-1] += f" then {move}"
        game.play(move)
    others = puzzle.right_moves()[1:]
    also = f" Starting with {' or '.join(others)} is as good." if others else ""
    return f"{', '.join(turns)}.{also}"


def response(puzzle: Puzzle, attempt: Attempt) -> tuple[str, str]:
    """A headline and an explanation."""
    (merit, count, reply), game = attempt.judgement, attempt.game
    opponent = puzzle.solver.opponent.colour
    if attempt.solved:
        return "Solved", conclusion(puzzle)
    if merit is Merit.RIGHT:
        if puzzle.goal is Goal.DEFEND:
            return "Good move", "Now finish your turn."
        more = "one more move" if count == 2 else f"{count - 1} more moves"
        return "Good move", f"Keep going: win in {more}."
    if merit is Merit.SLOWER:
        return "There is a faster win", f"That is no mistake: it still wins, but in {count} moves."
    if merit is Merit.LOSES:
        if not reply:
            return "That loses on the spot", game.status()
        how = f"in {_moves(count)}" if count > 1 else game.explanation()
        return "That loses", f"{opponent} then wins {how}."
    if game.outcome:
        return "Not that one", game.status()
    return (
        "Not that one",
        f"{opponent} has an answer: that move can't force a win, even in {_moves(count)}.",
    )


def _moves(count: int) -> str:
    return f"{count} move{'s' * (count != 1)}"
