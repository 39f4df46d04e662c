"""Players in experiments: the built-in ones, and others, each in a process of its own."""

import contextlib
import importlib.util
import pickle
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fourfold.envs.extra import need
from fourfold.envs.opponents import NAMES, Agent, Chooser, Opponent, read_opponent
from fourfold.game import Game
from fourfold.lab import fingerprints
from fourfold.records import Record
from fourfold.rules import Move, Outcome, Player
from fourfold.rules.errors import FourfoldError, MoveError, quoted
from fourfold.ugi.program import LOAD_SECONDS, ForfeitError, Program, command_of, loaded
from fourfold.workers import Worker, WorkerDiedError

Entrant = str | Agent | tuple[str, str | Agent]  # the tuple gives the player a name

RESULTS = ("first", "draw", "second")
MAX_NAME_LENGTH = 40
_LONGEST_ERROR = 200
_NAMED = re.compile(r"(?!depth\b)([\w. +-]+)=(.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Contestant:
    """`source` is a built-in player's name, `where:function`, `ugi:COMMAND` or a pickled function.

    `fingerprint` changes with the player, so that no run is resumed with another.
    """

    name: str
    source: str | bytes
    fingerprint: str = ""
    built_in: bool = False

    @staticmethod
    def of(player: Entrant) -> "Contestant":
        if isinstance(player, str) and (named := _NAMED.fullmatch(player.strip())):
            player = named[1], named[2]
        if isinstance(player, tuple):
            return Contestant.of(player[1])._named(player[0])
        if callable(player):
            return Contestant._of_function(player)
        text = str(player).strip()
        if command := command_of(text):
            return Contestant(text, text, fingerprints.of_files(command, text))
        where, _, function = text.rpartition(":")
        if where and function[:1].isidentifier():
            file = where if where.endswith(".py") else f"{where.replace('.', '/')}.py"
            return Contestant(text, text, fingerprints.of_files([file], text))
        try:
            name = read_opponent(text)
        except FourfoldError as error:
            hint = ", or give FILE.py:FUNCTION or ugi:COMMAND" if NAMES in str(error) else ""
            raise FourfoldError(f"{error}{hint}") from None
        return Contestant(name, name, built_in=True)

    @staticmethod
    def _of_function(player: Agent) -> "Contestant":
        need("cloudpickle")
        import cloudpickle

        name = getattr(player, "__name__", type(player).__name__)
        try:
            pickled = cloudpickle.dumps(player)
        except Exception as error:  # an object's own pickling can raise anything
            raise FourfoldError(f"{name} cannot be sent to another process: {error}") from error
        return Contestant(name, pickled, fingerprints.of_callable(player, pickled))

    def _named(self, name: object) -> "Contestant":
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME_LENGTH:
            raise FourfoldError(
                f"a player's name is 1 to {MAX_NAME_LENGTH} characters, unlike {quoted(name)}"
            )
        return replace(self, name=name.strip(), fingerprint=self.fingerprint or self.name)

    @contextlib.contextmanager
    def seated(self, move_seconds: float) -> Iterator[Chooser]:
        """A player that cannot even be loaded is refused here, and forfeits nothing."""
        if self.built_in:
            yield Opponent(str(self.source))
            return
        command = command_of(self.source) if isinstance(self.source, str) else None
        guest = Program(command, move_seconds) if command else _Guest(self.source, move_seconds)
        with loaded(guest, self.name):
            yield guest.choose


def told_apart(contestants: list[Contestant]) -> list[Contestant]:
    """The second of one name becomes "NAME (2)", and so on."""
    named: dict[str, Contestant] = {}
    for each in contestants:
        names = (f"{each.name} ({n})" if n > 1 else each.name for n in count(1))
        name = next(name for name in names if name not in named)
        named[name] = replace(each, name=name)
    return list(named.values())


class Seat(NamedTuple):
    name: str
    choose: Chooser


def play_on(game: Game, seats: Mapping[Player, Seat], chance: random.Random) -> Record:
    """Play to the end. A forfeit is an abandonment, with its cause in the tag Forfeit."""
    tags = {side.title(): seat.name for side, seat in seats.items()}
    while side := game.turn:
        try:
            game.play(seats[side].choose(game, chance.getrandbits(31)))
        except ForfeitError as fault:
            tags["Forfeit"] = ": ".join(fault.args)
            return Record(game, tags, outcome=Outcome(side.opponent, "abandonment"))
    return Record(game, tags)


def result_of(record: Record) -> str:
    """One of RESULTS."""
    return str((record.outcome and record.outcome.winner) or "draw")


class _Guest:
    """The parent's side of a user's function. After a hang or a death it is loaded afresh."""

    def __init__(self, source: str | bytes, move_seconds: float) -> None:
        self._source, self._move_seconds = source, move_seconds
        self._child: Worker | None = None

    def load(self) -> None:
        self._child = Worker()
        try:
            self._call(LOAD_SECONDS, _load, self._source)
        except BaseException:
            self.leave()
            raise

    def choose(self, game: Game, seed: int) -> Move:
        if self._child is None:
            self.load()
        return game.variant.move_named[self._call(self._move_seconds, _ask, game, seed)]

    def leave(self) -> None:
        if self._child:
            self._child.kill()
        self._child = None

    def _call(self, seconds: float, function: Callable[..., Any], *args: Any) -> Any:
        assert self._child
        try:
            return self._child.call(function, *args, seconds=seconds)
        except TimeoutError:
            self.leave()
            raise ForfeitError("timeout", f"no answer within {seconds:g} s") from None
        except WorkerDiedError as error:
            self.leave()
            raise ForfeitError("crash", str(error)) from None


# The rest runs in the guest's process.

_loaded: list[Agent] = []


@contextlib.contextmanager
def _crashes_forfeit() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        words = traceback.format_exception_only(error)[-1].strip()
        raise ForfeitError("crash", f"{words[:_LONGEST_ERROR]}{_place_of(error)}") from None


def _place_of(error: BaseException) -> str:
    """The innermost line of the user's own code."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(fingerprints.LIBRARY_FOLDERS):
            return f" (in {frame.name}, line {frame.lineno})"
    return ""


def _load(source: str | bytes) -> None:
    with _crashes_forfeit():
        _seed(0)
        function = pickle.loads(source) if isinstance(source, bytes) else _find(source)
        if not callable(function):
            raise TypeError("that is not a function")
    _loaded.append(function)


def _find(source: str) -> object:
    where, _, name = source.rpartition(":")
    if where.endswith(".py"):
        file = Path(where).expanduser().resolve(strict=True)
        sys.path.insert(0, str(file.parent))
        # Under a name of its own, since the file's may be that of a module already loaded.
        spec = importlib.util.spec_from_file_location("fourfold_player", file)
        assert spec
        assert spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        sys.path.append(str(Path.cwd()))
        module = importlib.import_module(where)
    return reduce(getattr, name.split("."), module)


def _ask(game: Game, seed: int) -> str:
    with _crashes_forfeit():
        _seed(seed)
        answer = _loaded[0](game.copy())
    try:
        return str(game.play(answer))
    except MoveError as error:
        raise ForfeitError("illegal move", str(error)) from None


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
