"""The time from `fourfold serve` to its first page.

python -m benchmarks.hosting.start
"""

import statistics
import tempfile
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter

from tests.server.live import LiveServer

REPEATS = 5


def seconds_to_first_page(database: Path) -> float:
    began = perf_counter()
    with LiveServer(database) as server:
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", "/")
        assert b"<html" in connection.getresponse().read()
        connection.close()
        return perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.db") for number in range(REPEATS)]
        for name in ("new database", "existing database"):
            print(f"{name:<20}{statistics.median(map(seconds_to_first_page, files)):>6.2f} s")


if __name__ == "__main__":
    main()
