"""What holds for every test: repeatable examples, and none of the user's data or settings."""

import os

import pytest
from hypothesis import HealthCheck, settings

# No deadlines: an example that has to compile first takes seconds.
settings.register_profile(
    "quick",
    max_examples=30,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
# For a longer hunt: make test ARGS=--hypothesis-profile=thorough
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=2000, derandomize=False
)
settings.load_profile("quick")

# Before anything imports the package. The compile cache stays, since it is keyed on the sources.
for _name in [name for name in os.environ if name.startswith("FOURFOLD_")]:
    if _name != "FOURFOLD_CACHE":
        del os.environ[_name]


def pytest_addoption(parser):
    parser.addoption("--variants", metavar="FOLDER", help="Also test the games in this folder.")


def pytest_configure(config):
    if folder := config.getoption("--variants"):
        os.environ["FOURFOLD_VARIANTS"] = os.path.abspath(os.path.expanduser(folder))


@pytest.fixture(scope="session", autouse=True)
def data_home(tmp_path_factory):
    """The user's data folder, as platformdirs finds it here and in child processes."""
    folder = tmp_path_factory.mktemp("data-home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(folder))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
        yield folder
