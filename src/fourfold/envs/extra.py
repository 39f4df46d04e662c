"""The libraries that come only with the `lab` extra."""

from importlib.util import find_spec

from fourfold.rules.errors import FourfoldError


class MissingExtraError(FourfoldError, ImportError):
    """A library of the `lab` extra is not installed."""


def need(*libraries: str) -> None:
    """Refuse, before any work is done, unless these can be imported."""
    if missing := [name for name in libraries if find_spec(name) is None]:
        raise MissingExtraError(
            f"this needs {' and '.join(missing)}, from the extra fourfold[lab]. "
            'To install it, run this in Fourfold\'s folder: pip install ".[lab]"'
        )
