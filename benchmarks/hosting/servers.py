"""The servers under test, and what they use of the machine."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from tests.server.live import LiveServer, children_of
from tests.server.postgres import Postgres

CROWD = ("--crowd", "100000")  # every player here has the same address
RELEASE_HELP = "a checkout of the first release: git worktree add ../release 9c0dd1c"


def released_server(checkout: Path, database: Path, *, engine: bool = True) -> LiveServer:
    """A server that runs another checkout's code."""
    folder = checkout.resolve()
    paths = {"PYTHONPATH": os.pathsep.join([f"{folder}/src", str(folder)]), "PYTHONSAFEPATH": "1"}
    return LiveServer(database, *CROWD, engine=engine, environment=paths)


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


def shared_megabytes(pid: int) -> float:
    """The PSS of a process and all below it: a page that several share counts once."""
    with suppress(OSError):  # it may have just ended
        own = re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())
        return (int(own[1]) if own else 0) * 1.024e-3 + sum(map(shared_megabytes, children_of(pid)))
    return 0


def megabytes(pid: int) -> float:
    """Resident now."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6
