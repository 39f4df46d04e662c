"""Fourfold's engine behind the Universal Game Interface."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic
from typing import NamedTuple

from fourfold import __version__
from fourfold.engine.engine import MOST_TABLE_MB, MOST_THREADS, Engine
from fourfold.engine.levels import LEVELS, read_level
from fourfold.engine.limit import TABLE_MB, Limit
from fourfold.game import Game
from fourfold.rules import Player, Variant
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.ugi.go import effort_of, info_of, read_go

_RESULTS = {Player.FIRST: "p1win", Player.SECOND: "p2win", None: "draw"}


class _Search(NamedTuple):
    stop: threading.Event
    endless: bool
    done: Future[None]


class Speaker:
    """Searches run in a thread, one after another, so that every other command is heard at once."""

    def __init__(self, variant: Variant, say: Callable[[str], None], level: str = "best") -> None:
        self._game, self._level = Game(variant), read_level(level)
        self._options = {"hash": TABLE_MB, "threads": 1, "book": True}
        self._engine = Engine()
        self._output, self._output_lock = say, threading.Lock()
        self._thread = ThreadPoolExecutor(1, "fourfold-ugi")
        self._searches: list[_Search] = []

    def run(self, lines: Iterable[str]) -> None:
        """Obey until `quit`. If the input just ends, a search with a limit may finish."""
        try:
            for line in lines:
                command, *words = line.lstrip("\ufeff").split() or [""]
                if command.lower() == "quit":
                    return
                try:
                    self._obey(command.lower(), words)
                except FourfoldError as error:
                    self._say(f"info string {error}")
            for search in self._searches:
                if search.endless:
                    search.stop.set()
                search.done.result()
        finally:
            self._stop()
            self._thread.shutdown()

    def _obey(self, command: str, words: list[str]) -> None:
        self._searches = [search for search in self._searches if not _is_over(search)]
        match command:
            case "":
                pass
            case "ugi":
                self._introduce()
            case "isready":
                if not self._searches:
                    self._engine.warm(self._game, self._level)
                self._say("readyok")
            case "setoption":
                self._set_option([word.lower() for word in words])
            case "uginewgame":
                self._game = Game(self._game.variant)
                self._thread.submit(self._engine.clear)
            case "position":
                self._game = self._position(words)
            case "query":
                self._say(f"response {self._answer(' '.join(words).lower())}")
            case "go":
                self._go([word.lower() for word in words])
            case "stop":
                self._stop()
            case _:
                raise FourfoldError(f"unknown command {quoted(command)}")

    def _introduce(self) -> None:
        levels = " ".join(f"var {level}" for level in LEVELS)
        for line in (
            f"id name Fourfold {__version__} {self._game.rules}",
            "id author The Fourfold project",
            f"option name Level type combo default {self._level} {levels}",
            f"option name Hash type spin default {TABLE_MB} min 1 max {MOST_TABLE_MB}",
            f"option name Threads type spin default 1 min 1 max {MOST_THREADS}",
            "option name Book type check default true",
            "ugiok",
        ):
            self._say(line)

    def _set_option(self, words: list[str]) -> None:
        match words:
            case ["name", "level", "value", level]:
                self._level = read_level(level)
                return
            case ["name", "book", "value", "true" | "false" as value]:
                options = self._options | {"book": value == "true"}
            case ["name", "hash" | "threads" as name, "value", n] if n.isdecimal() and len(n) < 10:
                options = self._options | {name: int(n)}
            case _:
                raise FourfoldError(f"cannot set {quoted(' '.join(words))}; ugi lists the options")
        self._engine = Engine(bool(options["book"]), options["threads"], options["hash"])
        self._options = options

    def _position(self, words: list[str]) -> Game:
        end = words.index("moves") if "moves" in words else len(words)
        match words[:end]:
            case ["startpos"]:
                start = None
            case ["fen", *position] if position:
                start = " ".join(position)
            case _:
                raise FourfoldError("position takes startpos or fen POSITION, and then any moves")
        return Game(self._game.variant, words[end + 1 :], start=start)

    def _answer(self, question: str) -> str:
        game = self._game
        match question:
            case "gameover":
                return str(game.outcome is not None).lower()
            case "p1turn":
                return str(game.position.split()[1] == "r").lower()
            case "result":
                return _RESULTS[game.outcome.winner] if game.outcome else "none"
        raise FourfoldError(f"query takes gameover, p1turn or result; not {quoted(question)}")

    def _go(self, words: list[str]) -> None:
        limit, stop, endless = read_go(words, self._game), threading.Event(), "infinite" in words
        settings = self._engine, self._game, self._level, limit
        done = self._thread.submit(self._search, *settings, stop, endless)
        self._searches.append(_Search(stop, endless, done))

    def _search(
        self,
        engine: Engine,
        game: Game,
        level: str,
        limit: Limit,
        stop: threading.Event,
        endless: bool,
    ) -> None:
        move = None
        try:
            move = self._think(engine, game, level, limit, stop)
        except (FourfoldError, MemoryError) as error:
            self._say(f"info string {error or 'there is not enough memory'}")
        finally:
            if endless:
                stop.wait()
            self._say(f"bestmove {move or next(iter(game.legal_moves()), 'none')}")

    def _think(
        self, engine: Engine, game: Game, level: str, limit: Limit, stop: threading.Event
    ) -> str | None:
        if game.turn is None:
            raise FourfoldError(f"the game is over: {game.status()}")
        began = monotonic()
        if level != "best":  # a level keeps its own strength, so `limit` can only cut it short
            timer = threading.Timer(limit.seconds or threading.TIMEOUT_MAX, stop.set)
            timer.start()
            try:
                move = engine.choose(game, level, stop=stop)
            finally:
                timer.cancel()
            self._say(f"info time {int(1000 * (monotonic() - began))} pv {move}")
            return move
        verdict = engine.solve(
            game,
            limit,
            stop=stop,
            progress=lambda p: self._say(f"info {effort_of(p.nodes, p.seconds)}"),
        )
        self._say(info_of(verdict, game.turn, monotonic() - began))
        return verdict.move

    def _stop(self) -> None:
        for search in self._searches:
            search.stop.set()

    def _say(self, line: str) -> None:
        with self._output_lock:
            self._output(line)


def _is_over(search: _Search) -> bool:
    """A search that failed raises its error here."""
    if over := search.done.done():
        search.done.result()
    return over
