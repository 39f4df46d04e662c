import pytest

from fourfold import Engine
from fourfold.engine.solvers import interface


@pytest.fixture
def general(monkeypatch):
    """An engine with the general search alone."""
    monkeypatch.setattr(interface, "SOLVERS", ())
    return Engine(table_mb=4)
