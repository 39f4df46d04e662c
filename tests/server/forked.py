"""A `LiveServer` that starts quickly: it is forked from a process that has done the imports."""

import multiprocessing
import os
import runpy
import sys

from tests.server.live import LiveServer

_IMPORTS = ["fourfold.cli", "fourfold.server.run", "psycopg", "sqlalchemy.dialects.postgresql"]


class ForkedServer(LiveServer):
    def launch(self, arguments, environment, log):
        return _Process(self.module, arguments, environment, log)


class _Process:
    """As much of `subprocess.Popen` as a `LiveServer` uses."""

    def __init__(self, *command):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([*_IMPORTS, "pytest"])  # a child imports our main script
        reader, writer = context.Pipe(duplex=False)
        self._process = context.Process(target=_run, args=(*command, writer))
        with reader, writer:
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()))
        self.pid, self.kill = self._process.pid, self._process.kill

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, seconds):
        self._process.join(seconds)
        assert self._process.exitcode is not None, "the server did not end"
        return self._process.exitcode


def _run(module, arguments, environment, log, output):
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    sys.stdout, sys.stderr = os.fdopen(os.dup(output.fileno()), "w"), os.fdopen(2, "w", 1)
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__")
