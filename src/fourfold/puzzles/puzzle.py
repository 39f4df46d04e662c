"""A puzzle, which judges any attempt by looking it up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from fourfold.game import Game
from fourfold.rules import Move, Player
from fourfold.rules.errors import FourfoldError, MoveError, quoted

OTHER_MOVES = "*"


class Goal(StrEnum):
    WIN = "win"
    DEFEND = "defend"


class Merit(StrEnum):
    """What search proved of a move. Each is told with a number of one side's own moves."""

    RIGHT = "right"  # the solver wins in so many; or, in a defence, doesn't lose within them
    SLOWER = "slower"  # the solver wins in so many, this one included
    MISSES = "misses"  # the solver can't force a win within so many, this one included
    LOSES = "loses"  # the opponent wins in so many


class Judgement(NamedTuple):
    """`reply` is the opponent's answer; after a move that loses, it is best play to the end."""

    merit: Merit
    moves: int
    reply: tuple[str, ...]


# Every legal move of one position, or OTHER_MOVES for all that aren't named.
Step = Mapping[str, Judgement]


@dataclass(frozen=True)
class Attempt:
    """The judgement of a solver's last move. `game` stands after the judgement's reply."""

    move: Move
    judgement: Judgement
    solved: bool
    game: Game


@dataclass(frozen=True)
class Puzzle:
    """A position, and a step for each that right moves lead to, by the plies that lead there.

    To win: the solver wins in `length` of their own moves, and no fewer.
    To defend: all first moves but one lose within `length` of the opponent's moves, and after
    that one the opponent can force no win within `horizon`.
    """

    rules: str
    moves: str
    goal: Goal
    length: int
    horizon: int
    difficulty: float
    theme: str  # a kind of move that the answer can't do without, such as "pop"; or empty
    steps: Mapping[str, Step] = field(repr=False)

    def game(self) -> Game:
        return Game(self.rules, self.moves)

    @cached_property
    def solver(self) -> Player:
        turn = self.game().turn
        if turn is None:
            raise FourfoldError("the puzzle's game is already over")
        return turn

    def right_moves(self, played: str = "") -> list[str]:
        step = self.steps.get(played, {})
        return [move for move, judgement in step.items() if judgement.merit is Merit.RIGHT]

    def answer(self, played: str = "") -> list[str]:
        """Both sides' plies from a step to the end, by the first right move at each."""
        line: list[str] = []
        while right := self.right_moves(played):
            plies = [right[0], *self.steps[played][right[0]].reply]
            line += plies
            played = " ".join([*played.split(), *plies])
        return line

    def step_after(self, moves: str) -> str:
        """The step that these plies, as anyone may type them, lead to."""
        game = self.game()
        start = len(game.moves)
        game.extend(moves)
        return self._step(game.moves[start:])

    def attempt(self, moves: str | Iterable[str]) -> Attempt:
        """Judge the last of `moves`, which are both sides' plies from the puzzle's position."""
        game = self.game()
        start = len(game.moves)
        game.extend(moves)
        if len(game.moves) == start:
            raise FourfoldError("an attempt needs a move")
        *before, move = game.moves[start:]
        step = self.steps[self._step(before)]
        judgement = step.get(move) or step.get(OTHER_MOVES)
        if judgement is None:
            raise FourfoldError(f"the puzzle's file says nothing of {move}")
        game.extend(judgement.reply)
        goes_on = " ".join(game.moves[start:]) in self.steps
        return Attempt(move, judgement, judgement.merit is Merit.RIGHT and not goes_on, game)

    def check_moves(self) -> None:
        """Raises FourfoldError unless the position, and every stored move and reply, is legal."""
        start = self.game()
        if start.outcome:
            raise FourfoldError("the puzzle's game is already over")
        for played, step in self.steps.items():
            for move, judgement in step.items():
                plies = played.split() + ([] if move == OTHER_MOVES else [move, *judgement.reply])
                try:
                    start.copy().extend(plies)
                except MoveError as error:
                    line = quoted(" ".join(plies))
                    raise FourfoldError(f"in the stored answer {line}, {error}") from None

    def _step(self, plies: Sequence[str]) -> str:
        if (played := " ".join(plies)) not in self.steps:
            raise FourfoldError(f"{quoted(played)} is not on the way to an answer")
        return played
