"""Hashes and checks passwords, away from the event loop, and slows down guessing."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from precis_i18n import get_profile

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.identity.names import skeleton
from fourfold.server.refusals import BusyError, RefusedError
from fourfold.server.throttle import Rate, Throttle

T = TypeVar("T")

# OWASP's first choice for Argon2id. The library's own takes four threads and 64 MB each time.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_OPAQUE = get_profile("OpaqueString")
_TOO_MANY = t("Too many wrong passwords.")


def hash_password(password: str) -> str:
    """Raises RefusedError for one that is too weak or cannot be typed again."""
    try:
        typed = _OPAQUE.enforce(password) if password else ""
    except UnicodeError:
        raise RefusedError("invalid", t("A password cannot hold invisible characters.")) from None
    if len(typed) < limits.PASSWORD_SHORTEST:
        reason = t("A password has at least {least} characters.", least=limits.PASSWORD_SHORTEST)
        raise RefusedError("invalid", reason)
    return _HASHER.hash(typed)


def _matches(hashed: str, password: str) -> bool:
    try:
        return _HASHER.verify(hashed, _OPAQUE.enforce(password))
    except (VerificationError, UnicodeError):
        return False


class Passwords:
    """Only wrong guesses count. One person's mistakes slow that name here long before the class."""

    def __init__(self, scale: float) -> None:
        self._thread = ThreadPoolExecutor(1, "passwords", initializer=_give_way)
        self._waiting = 0
        self._throttles = [
            Throttle(Rate(limits.PASSWORD_BURST, limits.PASSWORD_INTERVAL, _TOO_MANY)),
            Throttle(Rate(limits.NAME_GUESS_BURST, limits.NAME_GUESS_INTERVAL, _TOO_MANY)),
            Throttle(Rate(limits.SIGN_IN_BURST, limits.SIGN_IN_INTERVAL, _TOO_MANY).scaled(scale)),
        ]

    async def hash(self, password: str) -> str:
        return await self._run(lambda: hash_password(password))

    async def check(self, name: str, hashed: str | None, password: str, address: str) -> None:
        """Raises RefusedError unless it is right. Names are public, so an unknown one is quick."""
        name = skeleton(name)
        with self._guessing([f"{name} {address}", name, address]):
            if not hashed or not await self._run(lambda: _matches(hashed, password)):
                raise RefusedError("wrong-password", t("That name or password is wrong."))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    @contextmanager
    def _guessing(self, keys: list[str]) -> Iterator[None]:
        """Pays beforehand, so that guesses sent together all count. Only a wrong one stays paid."""
        paid = []
        try:
            for throttle, key in zip(self._throttles, keys, strict=True):
                throttle.spend(key)
                paid.append((throttle, key))
            yield
        except RefusedError as refusal:
            paid = [] if refusal.error == "wrong-password" else paid
            raise
        finally:
            for throttle, key in paid:
                throttle.refund(key)

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= limits.PASSWORD_QUEUE:
            raise BusyError
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= 1


def _give_way() -> None:
    """Lets moves have the processor first. Only on Linux does a thread have its own niceness."""
    if sys.platform == "linux":
        os.nice(10)
