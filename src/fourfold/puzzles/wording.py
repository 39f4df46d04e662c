"""What a puzzle says, on the site, in the terminal and on paper. It claims only what is proven."""

from fourfold.language import joined, one_of, sentence, t, tc, tn
from fourfold.puzzles.puzzle import Attempt, Goal, Merit, Puzzle
from fourfold.rules.outcome import PLAYERS


def title(puzzle: Puzzle) -> str:
    parts = _sides(puzzle)
    if puzzle.goal is Goal.WIN:
        return t("{player} to win in {moves}", **parts, moves=puzzle.length)
    return t("Find {player}'s only defence", **parts)


def task(puzzle: Puzzle) -> str:
    parts = _sides(puzzle)
    if puzzle.goal is Goal.DEFEND:
        return t("You play {player}. Every move but one loses by force.", **parts)
    return tn(
        "You play {player}. Win in {count} move of your own, whatever {opponent} does.",
        "You play {player}. Win in {count} moves of your own, whatever {opponent} does.",
        puzzle.length,
        **parts,
    )


def conclusion(puzzle: Puzzle) -> str:
    """What the answer achieves."""
    parts = _sides(puzzle)
    if puzzle.goal is Goal.WIN:
        return tn(
            "{player} wins in {count} move, and there is no faster way.",
            "{player} wins in {count} moves, and there is no faster way.",
            puzzle.length,
            **parts,
        )
    others = tn(
        "After any other first move, {opponent} wins within {count} move.",
        "After any other first move, {opponent} wins within {count} moves.",
        puzzle.length,
        **parts,
    )
    this = t(
        "After this one, {opponent} can't force a win within {moves}.",
        **parts,
        moves=puzzle.horizon,
    )
    return joined([others, this])


def written_answer(puzzle: Puzzle) -> str:
    """One line of best play, turn by turn, and the other first moves that are as good."""
    game, turns = puzzle.game(), list[str]()
    mover = None
    for move in puzzle.answer():
        if game.state.turn != mover:
            mover = game.state.turn
            turns.append(joined([PLAYERS[mover].colour, move]))
        else:
            turns[-1] = tc(
                "two moves of one turn", "{first} then {second}", first=turns[-1], second=move
            )
        game.play(move)
    others = puzzle.right_moves()[1:]
    also = t("Starting with {moves} is as good.", moves=one_of(others)) if others else ""
    return joined([sentence(joined(turns, ", ")), also])


def response(puzzle: Puzzle, attempt: Attempt) -> tuple[str, str]:
    """A headline and an explanation."""
    (merit, count, reply), game, parts = attempt.judgement, attempt.game, _sides(puzzle)
    if attempt.solved:
        return t("Solved"), conclusion(puzzle)
    if merit is Merit.RIGHT:
        if puzzle.goal is Goal.DEFEND:
            return t("Good move"), t("Now finish your turn.")
        return t("Good move"), tn(
            "Keep going: win in one more move.", "Keep going: win in {count} more moves.", count - 1
        )
    if merit is Merit.SLOWER:
        return t("There is a faster win"), tn(
            "That is no mistake: it still wins, but in {count} move.",
            "That is no mistake: it still wins, but in {count} moves.",
            count,
        )
    if merit is Merit.LOSES:
        if not reply:
            return t("That loses on the spot"), game.status()
        then = tn(
            "{opponent} then wins in {count} move.",
            "{opponent} then wins in {count} moves.",
            count,
            **parts,
        )
        at_once = f"{parts['opponent']} then wins {game.explanation()}."
        return t("That loses"), then if count > 1 else then.worded(at_once)
    if game.outcome:
        return t("Not that one"), game.status()
    return t("Not that one"), tn(
        "{opponent} has an answer: that move can't force a win, even in {count} move.",
        "{opponent} has an answer: that move can't force a win, even in {count} moves.",
        count,
        **parts,
    )


def _sides(puzzle: Puzzle) -> dict[str, str]:
    return {"player": puzzle.solver.colour, "opponent": puzzle.solver.opponent.colour}
