"""An outside UGI program as a player. Whatever it does, it holds nobody up for long."""

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import IO, Protocol

from fourfold.engine.limit import Limit
from fourfold.game import Game
from fourfold.rules import Move
from fourfold.rules.errors import FourfoldError, MoveError, quoted

PREFIX = "ugi:"
LOAD_SECONDS = 120
MAX_MOVE_SECONDS = 86_400
MAX_ANSWER_BYTES = 4 << 20  # all that it prints for one move
THINKING_SHARE = 0.8  # of the time allowed; the rest is its margin

_LONGEST_LINE = 1 << 16
_LINES_HELD = 256
_QUIT_SECONDS = 0.5


class ForfeitError(FourfoldError):
    """A player has lost the game by a fault. The arguments are its kind and its details."""


class Guest(Protocol):
    """A player in a process of its own."""

    def load(self) -> None: ...
    def leave(self) -> None: ...


@contextmanager
def loaded(guest: Guest, name: str) -> Iterator[None]:
    """Keep a guest for the block. One that cannot be loaded is refused, and forfeits nothing."""
    try:
        guest.load()
    except ForfeitError as fault:
        raise FourfoldError(f"cannot load {quoted(name)}: {fault.args[1]}") from None
    try:
        yield
    finally:
        guest.leave()


def checked_seconds(move_seconds: float) -> float:
    seconds = float(Limit(seconds=move_seconds).seconds or MAX_MOVE_SECONDS)
    if seconds > MAX_MOVE_SECONDS:
        raise FourfoldError(f"a move may take at most {MAX_MOVE_SECONDS:,} seconds")
    return seconds


def command_of(player: str) -> list[str] | None:
    """The words of a player written as `ugi:COMMAND`; None for any other. No shell reads them."""
    if not player.lower().startswith(PREFIX):
        return None
    try:
        words = shlex.split(player[len(PREFIX) :], posix=os.name != "nt")
    except ValueError as error:
        raise FourfoldError(f"cannot read the command {quoted(player)}: {error}") from None
    if not words:
        raise FourfoldError("a command must follow ugi:, as in ugi:./engine")
    return [os.path.expanduser(words[0].strip('"')), *words[1:]]


class Program:
    """It is started when first needed, and again after a fault."""

    def __init__(self, command: list[str], move_seconds: float) -> None:
        self._command, self._move_seconds = command, move_seconds
        self._link: _Link | None = None
        self._last: Game | None = None

    def load(self) -> None:
        """Start it, and wait until it is ready. Raises ForfeitError."""
        try:
            self._link, self._last = _Link(self._command), None
        except (OSError, ValueError) as error:
            raise ForfeitError("crash", str(getattr(error, "strerror", error))) from None
        self._ask("ugi", "ugiok", LOAD_SECONDS)
        self._ask("isready", "readyok", LOAD_SECONDS)

    def choose(self, game: Game, seed: int = 0) -> Move:
        """Its move. Raises ForfeitError if it hangs, dies, floods or plays illegally."""
        if self._link is None:
            self.load()
        last, self._last = self._last, game.copy()
        carries_on = last and last != game and game.after(len(last.moves)) == last
        start = f"fen {game.start}" if game.start else "startpos"
        position = f"position {start}{f' moves {game.notation}' if game.moves else ''}"
        # Waiting for readyok also discards anything left over from the last move.
        if carries_on:
            self._ask(f"{position}\nisready", "readyok", self._move_seconds)
        else:
            self._ask(f"uginewgame\n{position}\nisready", "readyok", max(self._move_seconds, 5))
        milliseconds = max(1, int(1000 * THINKING_SHARE * self._move_seconds))
        words = self._ask(f"go movetime {milliseconds}", "bestmove", self._move_seconds)
        try:
            return game.copy().play(words[0] if words else "")
        except MoveError as error:
            raise ForfeitError("illegal move", str(error)) from None

    def leave(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def _ask(self, question: str, answer: str, seconds: float) -> list[str]:
        assert self._link
        try:
            return self._link.ask(question, answer, seconds)
        except BaseException:
            self.leave()
            raise


class _Link:
    """The process. Threads do the reading and the writing, since either can block for ever."""

    def __init__(self, command: list[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # so that a wrapper script's children end with it
        )
        self._questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._lines: queue.Queue[bytes] = queue.Queue(_LINES_HELD)
        self._closed, self._ended = threading.Event(), threading.Event()
        for relay, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=relay, args=(pipe,), daemon=True).start()

    def ask(self, question: str, answer: str, seconds: float) -> list[str]:
        """The words that follow `answer`, on the first line that begins with it."""
        self._questions.put(f"{question}\n".encode())
        deadline, printed = monotonic() + seconds, 0
        with suppress(queue.Empty):
            while (left := deadline - monotonic()) > 0:
                line = self._lines.get(timeout=left)
                if not line:
                    raise ForfeitError("crash", f"it ended before it said {answer}")
                if (printed := printed + len(line)) > MAX_ANSWER_BYTES:
                    raise ForfeitError("flood", f"over {MAX_ANSWER_BYTES >> 20} MB and no {answer}")
                words = line.decode(errors="replace").split()
                if words[:1] == [answer]:
                    return words[1:]
        raise ForfeitError("timeout", f"no {answer} within {seconds:g} s")

    def close(self) -> None:
        self._closed.set()
        self._questions.put(b"quit\n")
        self._questions.put(b"")
        self._ended.wait(_QUIT_SECONDS)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for question in iter(self._questions.get, b""):
                pipe.write(question)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while not self._ended.is_set():
                line = pipe.readline(_LONGEST_LINE)
                while not self._closed.is_set():
                    with suppress(queue.Full):
                        self._lines.put(line, timeout=0.1)
                        break
                if not line:
                    self._ended.set()
