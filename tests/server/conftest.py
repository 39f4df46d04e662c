import pytest

from fourfold.server import limits, service
from tests.programs import need_program
from tests.server.postgres import INITDB, Postgres
from tests.server.threaded import Cluster


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg")
    with Postgres(need_program(*INITDB)) as running:
        yield running


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    """Makes empty databases. A test that uses it runs once on each kind."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database') / 'games.db'}"


@pytest.fixture(scope="module")
def brisk():
    """Servers in this process do their rounds more often."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "HEARTBEAT", 0.2)
        patch.setattr(service, "POLL_INTERVAL", 0.15)
        patch.setattr(service, "SWEEP_INTERVAL", 0.1)
        yield


@pytest.fixture(scope="module")
def cluster(new_database, brisk):
    """One server on SQLite, then two on PostgreSQL. A file's tests share it."""
    with Cluster(new_database()) as running:
        yield running


@pytest.fixture(scope="module")
def lone(tmp_path_factory, brisk):
    """For what has nothing to do with the kind of database."""
    with Cluster(f"sqlite:///{tmp_path_factory.mktemp('database') / 'games.db'}") as running:
        yield running
