"""The libraries that come only with the `lab` extra."""

import sys
from importlib.util import find_spec

from fourfold.rules.errors import FourfoldError


class MissingExtraError(FourfoldError, ImportError):
    """A library of the `lab` extra is not installed."""


def need(*libraries: str) -> None:
    """Refuse, before any work is done, unless these can be imported."""
    if missing := [name for name in libraries if find_spec(name) is None]:
        if "pettingzoo" in missing and sys.version_info >= (3, 15):
            raise MissingExtraError("this needs PettingZoo, which runs on Python 3.14 and earlier")
        raise MissingExtraError(
            f"this needs {' and '.join(missing)}, from the extra fourfold[lab]. "
            'To install it, run this in Fourfold\'s folder: pip install ".[lab]"'
        )
