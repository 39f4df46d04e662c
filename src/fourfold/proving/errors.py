"""How proving fails."""

from fourfold.rules.errors import FourfoldError


class NotProvenError(FourfoldError):
    """The claim is false, or the limit was too small to prove it, or a file couldn't hold it."""
