"""A real `fourfold serve` process on loopback, which a test can kill and start again."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).parents[2]
STAND_IN = "tests.server.stand_in"

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class LiveServer:
    """`with LiveServer(tmp_path / "games.db") as server:` serves at `server.url`.

    `database` is a path or a URL, and `options` are further arguments of the command. With
    `engine=False` the computer is a stand-in that plays at random and compiles nothing.
    """

    module = "fourfold"
    process: subprocess.Popen[str]

    def __init__(
        self,
        database: Path | str,
        *options: object,
        engine: bool = True,
        environment: dict[str, str] | None = None,
    ) -> None:
        self.database = f"sqlite:///{database}" if isinstance(database, Path) else database
        self.options = [*map(str, options), *([] if engine else ["--player", STAND_IN])]
        self.environment = environment or {}
        self.port = 0

    def __enter__(self) -> Self:
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if hasattr(self, "process"):
            self.kill()
        self._folder.cleanup()

    @property
    def url(self) -> str:
        """Without a final slash."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self) -> str:
        """What it has written to standard error, over all its starts."""
        return self._log.read_text(encoding="utf-8")

    def start(self) -> None:
        """Returns once it answers. After the first time it uses the same port."""
        arguments = ["serve", "--port", str(self.port), "--database", self.database, *self.options]
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(ROOT)]))
        environment = os.environ | {"PYTHONPATH": path} | self.environment
        self.process = self.launch(arguments, environment, self._log)
        assert self.process.stdout
        greeting = re.search(r"http://\S+:(\d+)/", self.process.stdout.readline())
        assert greeting, f"the server did not start:\n{self.log}"
        self.port = int(greeting[1])
        _DIRECT.open(f"{self.url}/healthz", timeout=60).close()

    def launch(
        self, arguments: list[str], environment: dict[str, str], log: Path
    ) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", self.module, *arguments]
        with log.open("ab") as errors:
            return subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=errors, text=True, env=environment
            )

    def kill(self) -> None:
        """kill -9"""
        self.process.kill()
        self._reap()

    def stop(self, how: int = signal.SIGTERM) -> int:
        """A clean shutdown. Returns the exit status."""
        self.process.send_signal(how)
        return self._reap()

    def restart(self) -> None:
        self.kill()
        self.start()

    def _reap(self) -> int:
        assert self.process.stdout
        self.process.stdout.close()
        return self.process.wait(60)


def eventually(condition: Callable[[], Any], seconds: float = 30) -> Any:
    """The condition's first true value. The time is only a bound for a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the awaited condition never came true"
        time.sleep(0.02)
    return value


def children_of(pid: int) -> list[int]:
    """On Linux."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                found.append(int(stat.parent.name))
    return found
