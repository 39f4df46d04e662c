"""A real PostgreSQL of our own, on loopback, in a temporary folder."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

from tests.server.live import eventually

INITDB = ("initdb", "/usr/lib/postgresql/*/bin/initdb")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    def __init__(self, initdb: str | Path, *, fsync: bool = False) -> None:
        self.port = free_port()
        self._programs = Path(initdb).resolve().parent
        self._fsync = "on" if fsync else "off"
        self._numbers = itertools.count()
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __enter__(self) -> Self:
        self._folder = tempfile.mkdtemp(prefix="fourfold-postgres-")
        self._log = Path(self._folder, "log")
        if self._user:
            shutil.chown(self._folder, self._user)
        initdb = self._start("initdb", "-U fourfold -A trust -E UTF8 --no-locale -N")
        assert initdb.wait() == 0, self._log.read_text()
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        """As our own child, so that whatever interrupts us stops it too."""
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync={self._fsync}"
        self._process = self._start("postgres", options)
        eventually(self._answers, seconds=120)

    def crash(self) -> None:
        """Stops it with no checkpoint, so the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(60)

    def restart(self) -> None:
        self.crash()
        self.start()

    def new_database(self, encoding: str | None = None) -> str:
        """A new user with a schema of its own: a real database is 300 files to make and delete."""
        user, database = f"games{next(self._numbers)}", "postgres"
        self.execute(f"CREATE USER {user}; CREATE SCHEMA AUTHORIZATION {user}")
        if encoding:
            database = user
            self.execute(
                f"CREATE DATABASE {user} OWNER {user} ENCODING {encoding} TEMPLATE template0"
            )
        return self._url(user, database)

    def execute(self, statement: str) -> list[Any]:
        import psycopg

        with psycopg.connect(self._url("fourfold"), autocommit=True) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def _url(self, user: str, database: str = "postgres") -> str:
        return f"postgresql://{user}@127.0.0.1:{self.port}/{database}"

    def _answers(self) -> bool:
        import psycopg

        assert self._process.poll() is None, self._log.read_text()
        try:
            return bool(self.execute("SELECT 1"))
        except psycopg.OperationalError:
            return False

    def _start(self, program: str, options: str) -> subprocess.Popen[bytes]:
        command = [str(self._programs / program), "-D", "data", *options.split()]
        with self._log.open("ab") as log:
            return subprocess.Popen(
                command, cwd=self._folder, user=self._user, stdout=log, stderr=log
            )
