"""A game in the terminal and who sits at it, apart from all reading and printing."""

import datetime
import os
from itertools import count, islice
from pathlib import Path

from fourfold.engine.levels import LEVELS
from fourfold.records import Record, RecordError, read_records, write_records
from fourfold.rules import Outcome, Player
from fourfold.rules.errors import FourfoldError
from fourfold.rules.outcome import PLAYERS

_COMPUTER_NAMES = {f"Computer ({level})": level for level in LEVELS}


class Table:
    """`level` and `human` are None between two people. In a record, a name gives them."""

    def __init__(self, record: Record, source: Path | None = None) -> None:
        self.game = record.game.copy()
        self._tags, self._comments = dict(record.tags), dict(record.comments)
        self._early_ending = None if self.game.outcome else record.outcome
        self.level: str | None = None
        self.human: Player | None = None
        for player in Player:
            if level := _COMPUTER_NAMES.get(self._tags.get(player.title(), "")):
                self.level, self.human = level, player.opponent
                del self._tags[player.title()]
        if source is None:
            self._tags["Date"] = datetime.date.today().isoformat()
        # The files that hold this game and nothing else, which saving may replace.
        self._own_files = [source] if source and _holds_one_game(source) else []
        self.saved_in = source if self._own_files else None

    def seat(self, level: str | None, human: Player, names: dict[Player, str]) -> None:
        self.level, self.human = level, human if level else None
        self._tags |= {player.title(): name for player, name in names.items() if name}

    @property
    def turn(self) -> Player | None:
        return None if self._early_ending else self.game.turn

    @property
    def computer_to_move(self) -> bool:
        return self.human is not None and self.turn is self.human.opponent

    def record(self) -> Record:
        tags = dict(self._tags)
        if self.human:
            tags[self.human.opponent.title()] = f"Computer ({self.level})"
        return Record(self.game, tags, self._comments, self._early_ending)

    def play(self, move: str) -> str:
        """Play a move, and say what it did."""
        mover, before = self._mover(), self.game.state
        played = self.game.play(move)
        variant = self.game.variant
        told = f"{mover.colour} {variant.narrate(before, played)}."
        return f"{told} {variant.notice(before, played)}".rstrip()

    def fill(self, seed: int) -> None:
        self._mover()
        if not self.game.variant.in_setup(self.game.state):
            raise FourfoldError("there is no set-up to fill")
        self.game.fill_setup(seed)

    def resign(self) -> None:
        self._early_ending = Outcome(self._mover().opponent, "resignation")

    def forfeit(self, cause: str) -> str:
        """End the game against the player to move, for a program's fault. Returns the cause."""
        self._early_ending = Outcome(self._mover().opponent, "abandonment")
        self._tags["Forfeit"] = cause
        return cause

    def undo(self) -> None:
        """Take back a resignation, or go back to the start of a person's last turn."""
        if self._early_ending:
            self._early_ending = None
            self._tags.pop("Forfeit", None)
            return
        movers = [PLAYERS[state.turn] for state in self.game.states[:-1]]
        asker = self.human or (movers[-1] if movers else None)
        if asker not in movers:
            raise FourfoldError("there is no move of yours to undo")
        while movers.pop() is not asker:
            pass
        variant, states, moves = self.game.variant, self.game.states, self.game.moves
        while movers and not variant.ends_turn(states[len(movers) - 1], moves[len(movers) - 1]):
            movers.pop()
        while len(self.game.moves) > len(movers):
            self._comments.pop(len(self.game.moves), None)
            self.game.undo()

    def save(self, path: Path | None = None) -> Path:
        """Never over a file that holds anything else. By default, where it was last saved."""
        path = path or self.saved_in or self._new_file()
        ours = (own.exists() and path.samefile(own) for own in self._own_files)
        if path.is_file() and path.stat().st_size and not any(ours):
            raise FourfoldError(f"the file {path} already exists; choose another name")
        write_records([self.record()], path)
        if path not in self._own_files:
            self._own_files.append(path)
        self.saved_in = path
        return path

    def _new_file(self) -> Path:
        stem = f"{self.game.variant.name}-{datetime.date.today()}"
        names = (f"{stem}{f'-{number}' if number > 1 else ''}.txt" for number in count(1))
        return Path(next(name for name in names if not os.path.lexists(name)))

    def _mover(self) -> Player:
        if self.turn is None:
            raise FourfoldError("the game is over")
        return self.turn


def _holds_one_game(path: Path) -> bool:
    errors: list[RecordError] = []
    if not path.is_file():
        return False
    return len(list(islice(read_records(path, on_error=errors.append), 2))) == 1 and not errors
