import pytest

from fourfold import Engine
from fourfold.engine import solver


@pytest.fixture
def general(monkeypatch):
    """An engine with the general search alone."""
    monkeypatch.setattr(solver, "SOLVERS", ())
    return Engine(table_mb=4)
