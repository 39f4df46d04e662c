import pytest
from sqlalchemy import func, select

from fourfold.server.notices import notices, rows
from fourfold.server.storage.outbox import outbox
from tests.language.pseudo import pseudo_folder  # noqa: F401
from tests.server.live import eventually
from tests.server.notices.post import Post
from tests.server.threaded import Cluster


@pytest.fixture(scope="module")
def post():
    with Post() as running:
        yield running


@pytest.fixture(scope="module")
def site(new_database, brisk, post):
    """A cluster with mail and push. `settle()` waits until all that is due has been sent."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(notices, "ROUND_INTERVAL", 0.05)
        with Cluster(new_database(), **post.settings) as cluster:
            service = cluster.a.service

            def waiting(db):
                begun = rows.notices.c.made <= service.time.now().service
                facts = select(func.count()).select_from(outbox)
                return db.scalar(facts) + db.scalar(select(func.count()).where(begun))

            cluster.settle = lambda: eventually(
                lambda: not cluster.a.run(service.database.read(waiting))
            )
            yield cluster
