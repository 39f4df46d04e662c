"""Players in experiments: the built-in ones, and users' functions, each in a process of its own."""

import contextlib
import hashlib
import importlib.util
import inspect
import os
import pickle
import random
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fourfold.envs.extra import need
from fourfold.envs.opponents import NAMES, Chooser, Opponent, read_opponent
from fourfold.game import Game
from fourfold.records import Record
from fourfold.rules import Move, Outcome, Player
from fourfold.rules.errors import FourfoldError, MoveError, quoted
from fourfold.workers import Worker, WorkerDiedError

Function = Callable[[Game], str | int]

RESULTS = ("first", "draw", "second")
LOAD_SECONDS = 120
_LONGEST_ERROR = 200
_PACKAGE = Path(__file__).parents[1]


class ForfeitError(Exception):
    """A player has lost the game by a fault. The arguments are its kind and its details."""


@dataclass(frozen=True)
class Contestant:
    """`source` is None for a built-in player; else `where:function`, or a pickled function.

    `fingerprint` changes with the function's text, so that no run is resumed with another's.
    """

    name: str
    source: str | bytes | None = None
    fingerprint: str = ""

    @staticmethod
    def of(player: str | Function) -> "Contestant":
        if callable(player):
            need("cloudpickle")
            import cloudpickle

            name = getattr(player, "__name__", type(player).__name__)
            try:
                return Contestant(name, cloudpickle.dumps(player), _fingerprint(player))
            except Exception as error:  # an object's own pickling can raise anything
                raise FourfoldError(f"{name} cannot be sent to another process: {error}") from error
        text = str(player).strip()
        if text.rpartition(":")[0] and text.rpartition(":")[2][:1].isidentifier():
            return Contestant(text, text, _fingerprint(text))
        try:
            return Contestant(read_opponent(text))
        except FourfoldError as error:
            hint = ", or name a function as FILE.py:FUNCTION" if NAMES in str(error) else ""
            raise FourfoldError(f"{error}{hint}") from None

    @contextlib.contextmanager
    def seated(self, move_seconds: float) -> Iterator[Chooser]:
        """A function that cannot even be loaded is refused here, and forfeits nothing."""
        if self.source is None:
            yield Opponent(self.name)
            return
        guest = _Guest(self.source, move_seconds)
        try:
            guest.load()
        except ForfeitError as fault:
            raise FourfoldError(f"cannot load {quoted(self.name)}: {fault.args[1]}") from None
        try:
            yield guest.choose
        finally:
            guest.leave()


def _fingerprint(player: str | Function) -> str:
    """Of a function's own text, or of its whole file if it is named by one. Nothing is run."""
    text = b""
    with contextlib.suppress(OSError, TypeError, ValueError):
        if callable(player):
            function = player if inspect.isroutine(player) else type(player)
            text = inspect.getsource(function).encode()
        else:
            where = player.rpartition(":")[0]
            file = where if where.endswith(".py") else f"{where.replace('.', '/')}.py"
            text = Path(os.path.expanduser(file)).read_bytes()
    return hashlib.sha256(text).hexdigest()[:8] if text else ""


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

_loaded: list[Function] = []


@contextlib.contextmanager
def _crashes_forfeit() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        words = traceback.format_exception_only(error)[-1].strip()
        raise ForfeitError("crash", f"{words[:_LONGEST_ERROR]}{_place_of(error)}") from None


def _place_of(error: BaseException) -> str:
    """The innermost line of the user's own code."""
    libraries = (*map(sysconfig.get_path, ("stdlib", "purelib")), str(_PACKAGE), "<frozen")
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(libraries):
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
