"""The conversation of `fourfold play`: show the board, read a line, answer."""

import os
import random
import shlex
import sys
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fourfold.cli.terminal.board import print_board
from fourfold.cli.terminal.output import cause_of, say, tell
from fourfold.cli.terminal.summaries import example_moves, listing, rules_text
from fourfold.cli.terminal.table import Table
from fourfold.rules import Move
from fourfold.rules.errors import FourfoldError
from fourfold.ugi.program import ForfeitError, Program

if TYPE_CHECKING:
    from fourfold.engine.engine import Engine

_COMMANDS = {
    "undo": "Take back your last turn",
    "fill": "Play the rest of the set-up at random",
    "hint": "Ask the computer for a move",
    "moves": "List the legal moves",
    "board": "Show the board again",
    "rules": "Show the rules",
    "resign": "Give up",
    "save [FILE]": "Save the game as a record",
    "quit": "Leave",
}
_QUIT = ("quit", "q", "exit")


class Sitting:
    def __init__(
        self,
        table: Table,
        chance: random.Random,
        keep_in: Path | None,
        program: Program | None = None,
    ) -> None:
        self._table, self._game = table, table.game
        self._chance, self._keep_in = chance, keep_in
        self._program = program
        self._has_setup = self._game.variant.in_setup(self._game.states[0])

    def run(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")  # gives input() its arrow keys
        table = self._table
        seats = f"You are {table.human.colour}, against {table.level}. " if table.human else ""
        example = next(iter(example_moves(self._game.variant)))
        say(f"{self._game.variant.title}. {seats}Type a move, such as {example}, or help.")
        try:
            self._carry_on()
            while self._answer(self._read()):
                pass
        except EOFError:
            say()
        except KeyboardInterrupt:
            say()
            self._say_how_to_resume()
            raise
        self._say_how_to_resume()

    def _read(self) -> str:
        turn = self._table.turn
        return input(f"{turn.colour}> " if turn else "undo, save or quit> ").strip()

    def _answer(self, line: str) -> bool:
        """Whether to read another line."""
        if not sys.stdin.isatty():
            say(line)  # as a terminal would have echoed it
        if line.lower() in _QUIT or not (line or self._table.turn):
            return False
        try:
            if line and self._obey(line):
                self._carry_on()
        except (FourfoldError, OSError) as error:
            if isinstance(error, BrokenPipeError):
                raise
            cause = cause_of(error)
            say(f"{cause[0].upper()}{cause[1:]}." if isinstance(error, FourfoldError) else cause)
        return True

    def _obey(self, line: str) -> bool:
        """Whether the game has changed."""
        table, game = self._table, self._game
        match line.lower().split():
            case ["undo" | "u"]:
                table.undo()
                return True
            case ["fill"]:
                table.fill(self._seed())
                return True
            case ["resign"]:
                table.resign()
                return True
            case ["help" | "?"]:
                commands = {
                    c: text for c, text in _COMMANDS.items() if self._has_setup or c != "fill"
                }
                say(listing(example_moves(game.variant) | commands))
            case ["hint" | "moves"] if table.turn is None:
                raise FourfoldError("the game is over")
            case ["hint"]:
                move = self._choose("hard")
                say(f"{move}: {move.label}.")
            case ["moves"]:
                say(" ".join(game.legal_moves()))
            case ["board"]:
                self._show()
            case ["rules"]:
                say(rules_text(game.variant))
            case ["save", *_]:
                name = line[len("save") :].strip().strip("\"'")
                say(f"Saved in {table.save(_file_named(name) if name else None)}")
            case _:
                say(table.play(line))
                return True
        return False

    def _carry_on(self) -> None:
        """Let the computer have its turn, and show the board that a person is to answer."""
        table = self._table
        self._keep()
        while table.level and table.computer_to_move:
            try:
                move = (
                    self._program.choose(self._game) if self._program else self._choose(table.level)
                )
            except ForfeitError as fault:
                say(f"The program loses: {table.forfeit(': '.join(fault.args))}.")
            else:
                say(table.play(move))
            self._keep()
        self._show()

    def _keep(self) -> None:
        try:
            if self._keep_in:
                self._table.save(self._keep_in)
        except (FourfoldError, OSError) as error:
            tell(f"Not saved: {cause_of(error)}")

    def _show(self) -> None:
        say()
        print_board(self._game, self._table.record().status())
        if self._table.turn and self._game.variant.in_setup(self._game.state):
            say("Type fill to leave the rest of the set-up to chance.")

    def _say_how_to_resume(self) -> None:
        table, game = self._table, self._game
        if not game.moves:
            return
        if table.turn is None:
            say(f"The moves: {game.notation}")
            return
        seats = f"--against {shlex.quote(table.level or 'friend')}"
        side = f" --side {table.human}" if table.human else ""
        start = f" --start {shlex.quote(game.start)}" if game.start else ""
        rules = shlex.quote(game.rules)
        say(f"To carry on: fourfold play {rules} {game.notation}{start} {seats}{side}")

    def _choose(self, level: str) -> Move:
        return self._engine.choose(self._game, level=level, seed=self._seed())

    @cached_property
    def _engine(self) -> "Engine":
        from fourfold import Engine

        return Engine()

    def _seed(self) -> int:
        return self._chance.getrandbits(32)


def _file_named(name: str) -> Path:
    with suppress(UnicodeEncodeError):  # a letter that the locale lacks
        if b"\0" not in os.fsencode(name):
            return Path(os.path.expanduser(name))
    raise FourfoldError("that is not a file's name")
