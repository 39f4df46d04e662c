"""How soon `fourfold serve` gives its first page, and what that page weighs in a real browser.

python -m benchmarks.first_page ../release        (needs the `dev` extra, and Chromium)
"""

import argparse
import os
import shutil
import statistics
import tempfile
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import Response, sync_playwright

from fourfold.language import languages
from tests.server.live import LiveServer

from .hosting.servers import RELEASE_HELP, released_server

STARTS = 5


def seconds_to_first_page(server: LiveServer) -> float:
    began = time.perf_counter()
    with server:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url).read()
        return time.perf_counter() - began


def weigh(address: str, language: str) -> tuple[int, int, int]:
    """Requests, bytes on the wire with their headers, and bytes of content once unpacked."""
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    responses: list[Response] = []
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(locale=language)
        page.on("response", lambda response: responses.append(response))
        page.goto(address, wait_until="networkidle")
        page.wait_for_selector("#board[data-playable=true]")
        sizes = [response.request.sizes() for response in responses]
        sent = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        return len(responses), sent, sum(len(response.body()) for response in responses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help=RELEASE_HELP)
    release = parser.parse_args().release
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the first start warms Python's own cache
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{folder}/games.db"
        starts = [
            (
                seconds_to_first_page(LiveServer(database)),
                seconds_to_first_page(released_server(release, Path(folder, "old.db"))),
            )
            for _ in range(STARTS + 1)
        ]
        with LiveServer(database) as server:
            weights = {code: weigh(server.url, code) for code in languages()}
    new, old = map(statistics.median, zip(*starts[1:], strict=True))
    print(f"serve to the first page   {new:.2f} s   (target: the first release's {old:.2f} s)")
    print(f"  the very first time     {starts[0][0]:.2f} s")
    for code, (requests, sent, unpacked) in weights.items():
        print(f"the first page in {code:7} {sent / 1000:.1f} KB as sent   (target: under 100)")
        print(f"  unpacked                {unpacked / 1000:.0f} KB in {requests} requests")


if __name__ == "__main__":
    main()
