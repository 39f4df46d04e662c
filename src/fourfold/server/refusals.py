"""How the server says no."""

from fourfold.rules.errors import FourfoldError, IllegalMoveError, MoveError, RulesError


class RefusedError(Exception):
    """A request that changed nothing. `error` is a fixed name, and `reason` a sentence to show."""

    def __init__(
        self, status: int, error: str, reason: str, *, retry_after: float | None = None
    ) -> None:
        super().__init__(reason)
        self.status = status
        self.error = error
        self.reason = reason
        self.retry_after = retry_after
        self.snapshot: str | None = None  # as JSON, where a seat's command was refused


class UnavailableError(RefusedError):
    """The database gave no answer. A write may have got through, so repeat it with the same id."""

    def __init__(self) -> None:
        reason = "The server cannot reach or write its database just now. Try again shortly."
        super().__init__(503, "unavailable", reason, retry_after=1)


class BusyError(RefusedError):
    def __init__(self) -> None:
        super().__init__(503, "busy", "The server is busy. Try again shortly.", retry_after=5)


def conflict(error: str, reason: str) -> RefusedError:
    """The room's state doesn't allow the command."""
    return RefusedError(409, error, reason)


def unknown_room() -> RefusedError:
    return RefusedError(404, "unknown-room", "There is no such room. It may have expired.")


def bad_input(error: FourfoldError) -> RefusedError:
    kinds = {IllegalMoveError: "illegal-move", MoveError: "unreadable-move", RulesError: "rules"}
    name = next((name for kind, name in kinds.items() if isinstance(error, kind)), "invalid")
    return RefusedError(422, name, sentence(str(error)))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
