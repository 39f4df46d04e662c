"""The servers under test, and what they use of the machine."""

import os
import shutil
from pathlib import Path

from tests.server.live import LiveServer
from tests.server.postgres import Postgres

CROWD = ("--crowd", "100000")  # every player here has the same address


def own_postgres() -> Postgres:
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (installed[-1] if installed else None)
    if initdb is None:
        raise SystemExit("PostgreSQL is not installed")
    return Postgres(initdb, fsync=True)


def cpu_seconds(server: LiveServer) -> float:
    """Of the web process, with all its threads."""
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """Resident now."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
