"""Works out a puzzle: every right move, the best reply to it, and why each other move is wrong."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fourfold.game import Game
from fourfold.puzzles.puzzle import OTHER_MOVES, Goal, Judgement, Merit, Puzzle, Step
from fourfold.puzzles.tactician import Tactician
from fourfold.rules import ONGOING, Move, Remove, State, Variant

MOST_STEPS = 16
_PUNISHED_WITHIN = 3  # how far a missed win is searched for a loss


class NoPuzzleError(Exception):
    """The position is not the puzzle that it was taken for."""


def work_out(tactician: Tactician, game: Game, goal: Goal, horizon: int) -> Puzzle:
    """The puzzle in a game's position. It depends on nothing but these arguments' values."""
    if game.outcome:
        raise NoPuzzleError("the game is over")
    answers = _Answers(tactician, game, horizon)
    length = answers.win() if goal is Goal.WIN else answers.defence()
    steps = {played: _shortened(step) for played, step in answers.steps.items()}
    puzzle = Puzzle(game.rules, game.notation, goal, length, horizon, 0.0, "", steps)
    line = puzzle.answer()
    main = [
        (answers.states[played], answers.steps[played])
        for played in (" ".join(line[:ply]) for ply in range(len(line)))
        if played in steps
    ]
    difficulty = length + sum(_guesswork(tactician, *step) for step in main)
    theme = next(filter(None, (_theme(tactician, *step) for step in main)), "")
    return replace(puzzle, difficulty=round(difficulty, 1), theme=theme)


def is_plausible(judgement: Judgement) -> bool:
    """Whether a move survives the opponent's next."""
    return judgement.merit is not Merit.LOSES or judgement.moves > 1


def theme_of(variant: Variant, state: State, move: Move) -> str:
    """What a move is, if it does more than add a plain disc."""
    if move.kind is not variant.kinds[0]:
        return move.kind.name
    return "clear" if any(isinstance(e, Remove) for e in variant.effects(state, move)) else ""


class _Answers:
    def __init__(self, tactician: Tactician, game: Game, horizon: int) -> None:
        self.steps: dict[str, dict[Move, Judgement]] = {}
        self.states: dict[str, State] = {}
        self._tactician, self._game, self._horizon = tactician, game.copy(), horizon
        self._start = len(game.moves)
        self._solver, self._opponent = game.state.turn, 1 - game.state.turn

    def win(self) -> int:
        length, right = self._tactician.fastest(self._game.state, self._horizon - 1)
        if not right:
            raise NoPuzzleError(f"there is no win within {self._horizon - 1}")
        self._win_step(self._horizon - length)
        return length

    def defence(self) -> int:
        step = self._defence_step()
        losses = [j.moves for j in step.values() if j.merit is Merit.LOSES]
        if not losses or len(step) - len(losses) != 1:
            raise NoPuzzleError(f"{len(step) - len(losses)} of {len(step)} moves hold")
        return max(losses)

    def _new_step(self) -> dict[Move, Judgement]:
        game = self._game
        if len(self.steps) == MOST_STEPS:
            raise NoPuzzleError("it has too many answers")
        if len(set(game.states)) < len(game.states):
            raise NoPuzzleError("a position has occurred twice")
        played = " ".join(game.moves[self._start :])
        self.states[played] = game.state
        return self.steps.setdefault(played, {})

    def _win_step(self, slack: int) -> None:
        """Wins are looked for up to `slack` moves beyond the fastest."""
        tactician, game, state = self._tactician, self._game, self._game.state
        step = self._new_step()
        left, right = tactician.fastest(state, self._horizon)
        for move in right:
            reply = self._turn(tactician.after(state, move), left - 1)
            step[move] = Judgement(Merit.RIGHT, left, reply)
            game.extend([move, *reply])
            if not game.outcome:
                self._win_step(slack)
            for _ in range(1 + len(reply)):
                game.undo()
        wrong = [move for move in tactician.legal(state) if move not in right]
        step |= self._losses(state, wrong, min(left + slack, _PUNISHED_WITHIN))
        rest = sum(move.bit for move in wrong if move not in step)
        slower = tactician.distances(state, rest, self._solver, left + slack)
        for move in tactician.listed(rest):
            if move in slower:
                step[move] = Judgement(Merit.SLOWER, slower[move], ())
            else:
                reply = self._escape(tactician.after(state, move), left + slack - 1, right)
                step[move] = Judgement(Merit.MISSES, left + slack, reply)

    def _defence_step(self) -> dict[Move, Judgement]:
        """The puzzle lasts until the solver's turn is over."""
        game, legal = self._game, self._tactician.legal(self._game.state)
        step = self._new_step()
        losses = self._losses(game.state, legal, self._horizon)
        for move in (move for move in legal if move not in losses):
            step[move] = Judgement(Merit.RIGHT, self._horizon, ())
            game.play(move)
            if not game.outcome and game.state.turn == self._solver:
                self._defence_step()
            game.undo()
        step |= losses
        return step

    def _losses(self, state: State, moves: list[Move], most: int) -> dict[Move, Judgement]:
        tactician, opponent = self._tactician, self._opponent
        distances = tactician.distances(state, sum(move.bit for move in moves), opponent, most)
        return {
            move: Judgement(
                Merit.LOSES,
                distance,
                tuple(tactician.winning_line(tactician.after(state, move), opponent, distance)),
            )
            for move, distance in distances.items()
        }

    def _turn(self, state: State, left: int) -> tuple[Move, ...]:
        """The opponent's longest resistance, until the solver is to move again."""
        reply = []
        while state.result == ONGOING and state.turn == self._opponent:
            reply.append(self._tactician.resisting(state, left))
            state = self._tactician.after(state, reply[-1])
        return tuple(reply)

    def _escape(self, state: State, left: int, spoilers: Sequence[Move]) -> tuple[Move, ...]:
        """The rest of the solver's turn, then a turn that leaves them no win within `left`."""
        tactician, line = self._tactician, []
        for mover in (self._solver, self._opponent):
            while state.result == ONGOING and state.turn == mover:
                if mover == self._solver:
                    move, left = tactician.holding(state, 1), max(0, left - 1)
                else:
                    move = tactician.holding(state, left, spoilers)
                line.append(move or tactician.legal(state)[0])
                state = tactician.after(state, line[-1])
        return tuple(line)


def _shortened(step: dict[Move, Judgement]) -> Step:
    """With the commonest judgement of a wrong move written once."""
    counts = Counter(j for j in step.values() if j.merit is not Merit.RIGHT)
    usual = max(counts, key=counts.__getitem__, default=None)
    named = {str(move): judgement for move, judgement in step.items() if judgement != usual}
    return named | ({OTHER_MOVES: usual} if usual else {})


def _right(step: dict[Move, Judgement]) -> list[Move]:
    return [move for move, judgement in step.items() if judgement.merit is Merit.RIGHT]


def _guesswork(tactician: Tactician, state: State, step: dict[Move, Judgement]) -> float:
    """In bits: the luck that someone needs who sees only one move ahead."""
    right = _right(step)
    if tactician.after(state, right[0]).result == state.turn:
        return 0.0
    return math.log2(sum(map(is_plausible, step.values())) / len(right))


def _theme(tactician: Tactician, state: State, step: dict[Move, Judgement]) -> str:
    themes = {theme_of(tactician.variant, state, move) for move in _right(step)}
    return themes.pop() if len(themes) == 1 else ""
