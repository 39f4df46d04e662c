"""A Dask cluster as workers. Dask runs again whatever a lost worker held."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Any

from fourfold.rules.errors import FourfoldError, quoted

CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 10  # asking takes as long as a short task, and workers come and go slowly


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client
        self._size, self._counted = 1, -inf

    @property
    def size(self) -> int:
        if monotonic() - self._counted > _RECOUNT_SECONDS:
            self._size, self._counted = sum(self._client.nthreads().values()) or 1, monotonic()
        return self._size

    def submit(self, job: Callable[..., Any], *arguments: Any) -> Any:
        # Not through `get_executor`, whose futures wait for ever if the scheduler goes.
        return self._client.submit(job, *arguments, pure=False)


@contextmanager
def open_cluster(address: str) -> Iterator[Cluster]:
    """Connects to a scheduler. Its failures are raised as FourfoldError."""
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise FourfoldError(
            f"cannot reach a Dask scheduler at {quoted(address)}: {error}"
        ) from None
    with client:
        try:
            yield Cluster(client)
        except (KilledWorker, CancelledError, ImportError, OSError, RuntimeError) as error:
            raise FourfoldError(
                f"the cluster failed; its scheduler and workers must stay up, and have this "
                f"Fourfold installed. {type(error).__name__}: {error}"
            ) from error
