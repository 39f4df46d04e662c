"""Programs that tests run: other people's, which may be missing, and our own in a new process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
NO_PETTINGZOO = sys.version_info >= (3, 15) and "PettingZoo has no release for this Python"


def need_program(*names):
    """The path of the first that exists: a name on PATH, or an absolute pattern with `*`.

    Where there is none the test skips, or with CI=true fails.
    """
    for name in names:
        paths = sorted(Path("/").glob(name[1:]), reverse=True) if "*" in name else [name]
        for path in paths:
            if found := shutil.which(path):
                return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    give_up(f"{names[0]} is not installed")


def run_python(*arguments, status=0, cwd=None, **environment):
    """A fresh interpreter, run to its end. It must exit with `status`."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == status, done.stderr
    return done
