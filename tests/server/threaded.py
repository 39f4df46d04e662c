"""Real servers in threads of the test's process, on clocks that only the test moves."""

import asyncio
import threading

import uvicorn

from fourfold.server.app import create_app
from fourfold.server.run import uvicorn_config
from fourfold.server.service import Service
from fourfold.server.settings import Settings
from fourfold.server.storage.address import read_address
from fourfold.server.storage.database import Database
from fourfold.server.storage.service_time import ServiceTime, servers
from fourfold.server.web.listening import listen
from tests.server.live import STAND_IN, eventually
from tests.server.people import Visitor


class ThreadedServer:
    def __init__(self, url, wall, **choices):
        choices = {"player": STAND_IN, "warm_up": False, "proxies": ("127.0.0.1",)} | choices
        database = Database(read_address(url))
        self.listener = listen("127.0.0.1", 0)
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        time = ServiceTime(database, monotonic=lambda: 0.0, wall=wall)
        self.service = Service(Settings(port=self.port, **choices), database, time)
        self._server = uvicorn.Server(
            uvicorn_config(create_app(self.service), self.service.settings)
        )
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)

    def _run(self):
        with asyncio.Runner(loop_factory=self._server.config.get_loop_factory()) as runner:
            self._loop = runner.get_loop()
            runner.run(self._server.serve([self.listener]))

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def metric(self, name):
        async def sample():
            return self.service.metrics.registry.get_sample_value(name)

        return self.run(sample())

    def stop(self):
        self._server.should_exit = True
        self._thread.join(30)
        assert not self._thread.is_alive()


class Cluster:
    """Servers `a` and `b` on one database. On SQLite they are the same server."""

    def __init__(self, url, **choices):
        self.url, self.choices = url, choices
        self.wall = 1_800_000_000.0
        self.shared = url.startswith("postgresql")

    def __enter__(self):
        self.servers = [
            ThreadedServer(self.url, lambda: self.wall, **self.choices)
            for _ in range(2 if self.shared else 1)
        ]
        self.a, self.b = self.servers[0], self.servers[-1]
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.stop()

    def advance(self, seconds):
        """Service time passes, just as when another server reports a later time."""
        service = self.a.service
        later = service.time.now().service + seconds
        report = servers.insert().values(id=f"at {later}", reported=later)
        self.a.run(service.database.write(lambda db: db.execute(report).close()))
        for server in self.servers * 3:  # each learns the time, reports it, and hears the other
            server.run(server.service.time.report())

    def pair(self, **choices):
        """The host on `a`, and the guest on `b`."""
        host = Visitor(self.a).create(**choices)
        return host, Visitor(self.b).join(host.code)
