"""A game with its history."""

import random
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from numbers import Integral
from os import PathLike
from typing import Any, Self

from fourfold.diagram import Picture, as_svg, as_text
from fourfold.language import grouped, t
from fourfold.notation import WrittenMove, read_move, read_moves, read_rules
from fourfold.notation.boards import read_cells, read_start
from fourfold.notation.links import is_link, read_link
from fourfold.notation.positions import is_position, write_position
from fourfold.rules import DRAW, ONGOING, Disc, Effect, Move, Outcome, Player, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.common import DRAWING_OCCURRENCE, MAX_PLIES
from fourfold.rules.effects import acting_cell, apply_effects
from fourfold.rules.errors import FourfoldError, IllegalMoveError, RulesError, UnreadableMoveError
from fourfold.rules.geometry import Line
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.wording import because, result_sentence
from fourfold.saving import replacing

_HISTORY_DRAWS = {
    "repetition": because("by repetition", t("The same position came up three times.")),
    "move-limit": because(
        f"after {MAX_PLIES:,} moves", t("The game reached {most} moves.", most=grouped(MAX_PLIES))
    ),
}


class Game:
    """One game, from its start. Every refusal is a ValueError and changes nothing.

    `start` is a position, or a board as people paste it; by default the game's usual start.

    >>> game = Game("pop-out", "4 4 p4")
    >>> game.turn, game.legal_moves()[-1]
    (<Player.SECOND: 'second'>, 'p4')
    """

    def __init__(
        self,
        rules: str | Variant = "pop-out",
        moves: str | Iterable[str | int] = "",
        *,
        start: str | None = None,
    ):
        self.variant = variant = rules if isinstance(rules, Variant) else read_rules(rules)
        if isinstance(moves, str) and start is None and "/" in moves:
            start, moves = _start_and_moves(variant, moves)
        self._outcome: Outcome | None
        self._begin(variant.start() if start is None else read_start(variant, start))
        if not isinstance(moves, str) or moves:
            self.extend(moves)

    @classmethod
    def from_board(cls, rules: str | Variant, cells: Any, turn: str | int | None = None) -> Self:
        """A game that begins at an array: 0 for an empty cell, 1 for first and 2 for second.

        The rows run from the top, nested or flat. `turn` is a player, or 1 or 2; it is needed
        where the counts of discs don't tell.
        """
        game = cls(rules)
        game._begin(read_cells(game.variant, cells, turn))
        return game

    @property
    def rules(self) -> str:
        """The game's name and options, as they are always written."""
        return self.variant.full_name

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def notation(self) -> str:
        return " ".join(self._moves)

    @property
    def position(self) -> str:
        """The discs, the turn and whatever else the game remembers, as one line of text."""
        return write_position(self.variant, self._states[-1])

    @property
    def start(self) -> str | None:
        """The position at which the game began; None for the usual one."""
        start = self._states[0]
        return None if start == self.variant.start() else write_position(self.variant, start)

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def states(self) -> tuple[State, ...]:
        """The start, then the state after each ply."""
        return tuple(self._states)

    @property
    def turn(self) -> Player | None:
        """Who is to move; nobody once the game is over."""
        return None if self._outcome else PLAYERS[self._states[-1].turn]

    @property
    def outcome(self) -> Outcome | None:
        return self._outcome

    def legal_moves(self) -> list[Move]:
        legal = self._legal
        return [move for move in self.variant.moves if move.bit & legal]

    def play(self, move: str | int) -> Move:
        """Play one move, given as notation or as a column's number from 1."""
        known = self.variant.move_named.get(move) if isinstance(move, str) else None
        if known is None or not known.bit & self._legal:
            known = self._checked(self._read(move), place=None)
        self._push(known)
        return known

    def extend(self, moves: str | Iterable[str | int]) -> None:
        """Play a list of moves: all of them, or none if one is refused."""
        if isinstance(moves, bytes | bytearray | Set | Mapping) or not isinstance(moves, Iterable):
            raise UnreadableMoveError(str(moves), 'moves are text, such as "4 4 3", or a list')
        before = len(self._moves)
        try:
            if isinstance(moves, str):
                for place, written in enumerate(read_moves(self.variant, moves), 1):
                    self._push(self._checked(written, place))
            else:
                for place, move in enumerate(moves, 1):
                    self._push(self._checked(self._read(move, place), place))
        except BaseException:
            while len(self._moves) > before:
                self.undo()
            raise

    def undo(self) -> Move:
        """Take back the last ply, and return it. Raises FourfoldError if none was played."""
        if not self._moves:
            raise FourfoldError("there is no move to undo")
        state = self._states.pop()
        if earlier := self._occurrences.pop(state) - 1:
            self._occurrences[state] = earlier
        self._outcome = None
        self._legal = self.variant.rules.moves(self._states[-1])
        return self._moves.pop()

    def fill_setup(self, seed: int | None = None) -> None:
        """Play the rest of a set-up, such as Pop 10's, at random for both sides."""
        chance = random.Random(seed)
        while self._outcome is None and self.variant.in_setup(self.state):
            self._push(chance.choice(self.legal_moves()))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._moves, twin._states = self._moves.copy(), self._states.copy()
        twin._occurrences = self._occurrences.copy()
        return twin

    def after(self, plies: int) -> Self:
        """A copy that holds only the first `plies` of the moves."""
        twin = self.copy()
        for _ in range(len(self._moves) - plies):
            twin.undo()
        return twin

    def discs(self) -> dict[int, Disc]:
        """The discs by cell index. A power disc keeps its kind wherever it falls."""
        start = self._states[0]
        discs = {
            cell: Disc(player)
            for index, player in enumerate(PLAYERS)
            for cell in indexes(start.discs_of(index))
        }
        for state, move in zip(self._states, self._moves, strict=False):
            apply_effects(discs, self.variant.effects(state, move))
        return discs

    def last_effects(self) -> list[Effect]:
        return self.variant.effects(self._states[-2], self._moves[-1]) if self._moves else []

    def deciding_lines(self) -> list[Line]:
        return [] if self.state.result == ONGOING else self.variant.deciding_lines(self.state)

    def explanation(self) -> str:
        """Why the game is over, as words that follow "Red wins" or "Draw"."""
        if self._outcome is None:
            return ""
        return _HISTORY_DRAWS.get(self._outcome.reason) or self.variant.explain(self.state)

    def status(self) -> str:
        """A sentence that says how the game ended, or who is to do what."""
        if self._outcome is None:
            prompt = self.variant.prompt(self.state)
            return t(
                "{player} to move. {prompt}.", player=PLAYERS[self.state.turn].colour, prompt=prompt
            )
        return result_sentence(self._outcome.winner, self.explanation())

    def svg(self, *, compact: bool = False, title: str | None = None) -> str:
        """A picture of the position. `compact` is for thumbnails; `title` for screen readers."""
        return as_svg(Picture.of(self), compact=compact, title=title)

    def save_svg(self, path: str | PathLike[str]) -> None:
        with replacing(path) as file:
            file.write(f"{self.svg()}\n".encode())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return as_text(Picture.of(self))

    def __repr__(self) -> str:
        start = f", start={self.start!r}" if self.start else ""
        return f"Game({self.rules!r}, {self.notation!r}{start})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        same_start = self.rules == other.rules and self._states[0] == other._states[0]
        return same_start and self._moves == other._moves

    __hash__ = None  # type: ignore[assignment]
    __copy__ = copy

    def __reduce__(self) -> tuple[Callable[[str, str], Self], tuple[str, str]]:
        return partial(type(self), start=self.start), (self.rules, self.notation)

    def _begin(self, start: State) -> None:
        self._moves: list[Move] = []
        self._states = [start]
        self._occurrences = {start: 1}
        self._outcome = None if start.result == ONGOING else self._outcome_of(start)
        self._legal = 0 if self._outcome else self.variant.rules.moves(start)

    def _outcome_of(self, end: State) -> Outcome:
        winner = None if end.result == DRAW else PLAYERS[end.result]
        return Outcome(winner, self.variant.reason(end))

    def _read(self, move: str | int, place: int | None = None) -> WrittenMove:
        if isinstance(move, str):
            text = move
        elif isinstance(move, bool) or not isinstance(move, Integral):
            raise UnreadableMoveError(repr(move), "a move is text, or a column's number", place)
        elif int(move).bit_length() > 64:  # Python refuses to print the very longest
            raise UnreadableMoveError("a huge number", "there is no such column", place)
        else:
            text = str(int(move))
        try:
            return read_move(self.variant, text)
        except UnreadableMoveError as error:
            raise UnreadableMoveError(error.move, error.cause, place) from None

    def _checked(self, written: WrittenMove, place: int | None) -> Move:
        move, variant = written.move, self.variant
        if self._outcome:
            raise IllegalMoveError(written.text, t("the game is over"), place)
        if not move.bit & self._legal:
            raise IllegalMoveError(written.text, variant.objection(self.state, move), place)
        if written.cell is not None:
            cell = acting_cell(variant.effects(self.state, move))
            if cell is not None and cell != written.cell:
                name = variant.geometry.cells[cell].name
                raise IllegalMoveError(
                    written.text, t("that column's move is at {cell}", cell=name), place
                )
        return move

    def _push(self, move: Move) -> None:
        rules = self.variant.rules
        state = rules.play(self._states[-1], move.bit)
        self._moves.append(move)
        self._states.append(state)
        seen = self._occurrences[state] = self._occurrences.get(state, 0) + 1
        if state.result != ONGOING:
            self._outcome = self._outcome_of(state)
        elif seen >= DRAWING_OCCURRENCE:
            self._outcome = Outcome(None, "repetition")
        elif len(self._moves) >= MAX_PLIES:
            self._outcome = Outcome(None, "move-limit")
        self._legal = 0 if self._outcome else rules.moves(state)
        if not (self._legal or self._outcome):  # a slip in someone's own variant
            moves = self.notation
            self.undo()
            raise RulesError(f"after {moves}, the rules of {self.rules} give no move and no result")


def _start_and_moves(variant: Variant, text: str) -> tuple[str | None, str]:
    """A position or a link may stand where moves are expected."""
    if is_position(text):
        return text, ""
    if not is_link(text):
        return None, text
    link = read_link(text)
    if link.rules and (named := read_rules(link.rules).full_name) != variant.full_name:
        raise RulesError(
            t(
                "the link is to a game of {named}, not of {rules}",
                named=named,
                rules=variant.full_name,
            )
        )
    return link.start, link.moves


def playable(game: Game) -> Game:
    """The game, for whoever must play on from it. Raises FourfoldError if it is over."""
    if game.outcome:
        raise FourfoldError(f"the game is over at {game.position}: {game.status()}")
    return game


def check_type(name: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
