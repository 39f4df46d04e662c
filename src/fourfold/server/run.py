"""Runs a server until it is told to stop."""

import asyncio
import ipaddress
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import uvicorn
from starlette.types import ASGIApp

from fourfold.server import limits
from fourfold.server.app import create_app
from fourfold.server.notices.replies import require_free_port
from fourfold.server.service import Service
from fourfold.server.settings import Settings
from fourfold.server.storage.address import read_address, shown
from fourfold.server.storage.database import Database
from fourfold.server.web.garbage import collect_garbage
from fourfold.server.web.protocols import HttpProtocol, SocketProtocol
from fourfold.workers.warming import writable_cache

log = logging.getLogger(__name__)

_FILES_A_SOCKET = 3  # a page also keeps HTTP connections open


def serve(settings: Settings, listener: socket.socket, ready: Callable[[], None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("fourfold").setLevel(logging.INFO)
    # uvicorn logs a traceback for each such frame, so any client could fill the log.
    logging.getLogger("uvicorn.error").addFilter(lambda line: "Invalid UTF-8" not in str(line.msg))
    if settings.mail and settings.mail.replies:
        require_free_port(settings.mail.replies)
    database = Database(read_address(settings.database))
    service = Service(replace(settings, port=listener.getsockname()[1]), database)
    service.sockets.capacity = allow_sockets(limits.SOCKETS)
    config = uvicorn_config(create_app(service), settings)
    log.info("Games are kept in %s", shown(database.url))
    # The writer's thread needs the GIL back after each row, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
    # uvicorn raises the signal again after its clean shutdown; this makes that a plain exit.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with writable_cache(), suppress(KeyboardInterrupt):
        ready()
        _Server(config).run([listener])
    log.info("Stopped")


class _Server(uvicorn.Server):
    async def main_loop(self) -> None:
        collector = asyncio.create_task(collect_garbage(self.server_state.connections))
        try:
            await super().main_loop()
        finally:
            collector.cancel()


def uvicorn_config(app: ASGIApp, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="on",
        # Windows' own loop closes the port for good when a client resets early (cpython#93821).
        loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
        http=HttpProtocol,
        ws=SocketProtocol,
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would cost each socket more memory than all the rest
        ws_ping_interval=15,
        ws_ping_timeout=15,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=[*settings.proxies, *map(_as_ipv6, settings.proxies)],
        access_log=False,  # paths hold rooms' links and codes
        log_config=None,
        log_level="warning",
        server_header=False,
        timeout_keep_alive=75,  # longer than nginx keeps its end
        timeout_graceful_shutdown=5,
    )


def _as_ipv6(proxy: str) -> str:
    """The network as a socket that listens on `::` sees it."""
    network = ipaddress.ip_network(proxy)
    mapped = f"::ffff:{network.network_address}/{96 + network.prefixlen}"
    return mapped if network.version == 4 else proxy


def allow_sockets(wanted: int) -> int:
    """Raise the limit on open files as far as needed and allowed. Returns the sockets that fit."""
    if sys.platform == "win32":
        return wanted
    import resource

    files = _FILES_A_SOCKET * wanted
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= files:
        return wanted
    with suppress(ValueError, OSError):
        raised = files if hard == resource.RLIM_INFINITY else min(files, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return soft // _FILES_A_SOCKET
