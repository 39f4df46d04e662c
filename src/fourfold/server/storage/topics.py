"""Topics: things that change and that sockets watch, named "KIND/ID" as in "rooms/abc"."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Wake = Callable[[], None]


class Topics:
    """This server's watchers of each topic, and who catches up when another server writes."""

    def __init__(self) -> None:
        self._watchers: dict[str, set[Wake]] = {}
        self._owners: dict[str, Callable[[dict[str, int]], None]] = {}

    @contextmanager
    def watching(self, topic: str, wake: Wake) -> Iterator[None]:
        """Has `wake` called after each change. It must not block."""
        watchers = self._watchers.setdefault(topic, set())
        watchers.add(wake)
        try:
            yield
        finally:
            watchers.remove(wake)
            if not watchers:
                del self._watchers[topic]

    def wake(self, topic: str) -> None:
        for wake in self._watchers.get(topic, ()):
            wake()

    def own(self, kind: str, catch_up: Callable[[dict[str, int]], None]) -> None:
        """Has `catch_up` told of the revisions, by id, that servers announce for this kind."""
        self._owners[kind] = catch_up

    def hear(self, revisions: dict[str, int]) -> None:
        by_kind: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for topic, revision in revisions.items():
            kind, _, name = topic.partition("/")
            by_kind[kind][name] = revision
        for kind in by_kind.keys() & self._owners.keys():
            self._owners[kind](by_kind[kind])
