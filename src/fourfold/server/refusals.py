"""How the server says no. `web/errors.py` gives each kind of refusal its HTTP status."""

from fourfold.language import sentence, t
from fourfold.rules.errors import FourfoldError, IllegalMoveError, MoveError, RulesError


class RefusedError(Exception):
    """A request that changed nothing. `error` is a fixed name, and `reason` a sentence to show."""

    def __init__(self, error: str, reason: str, *, retry_after: float | None = None) -> None:
        super().__init__(reason)
        self.error = error
        self.reason = reason
        self.retry_after = retry_after
        self.snapshot: object = None  # what the asker now sees, where a command was refused


class UnavailableError(RefusedError):
    """The database gave no answer. A write may have got through, so repeat it with the same id."""

    def __init__(self, reason: str = "") -> None:
        usual = t("The server cannot reach or write its database just now. Try again shortly.")
        super().__init__("unavailable", reason or usual, retry_after=1)


class BusyError(RefusedError):
    def __init__(self) -> None:
        super().__init__("busy", t("The server is busy. Try again shortly."), retry_after=5)


def bad_input(error: FourfoldError) -> RefusedError:
    kinds = {IllegalMoveError: "illegal-move", MoveError: "unreadable-move", RulesError: "rules"}
    name = next((name for kind, name in kinds.items() if isinstance(error, kind)), "invalid")
    return RefusedError(name, sentence(str(error)))
