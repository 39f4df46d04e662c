import pytest


@pytest.fixture(autouse=True)
def nets(tmp_path, monkeypatch):
    """The user's folder of nets."""
    monkeypatch.setenv("FOURFOLD_NETS", str(tmp_path / "nets"))
    return tmp_path / "nets"
