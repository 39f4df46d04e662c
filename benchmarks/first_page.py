"""How soon `fourfold serve` gives its first page, and what that page weighs in a real browser.

python -m benchmarks.first_page        (needs the `dev` extra, and Chromium)
"""

import os
import shutil
import statistics
import tempfile
import time
import urllib.request

from playwright.sync_api import Response, sync_playwright

from tests.server.live import LiveServer

STARTS = 5


def seconds_to_first_page(database: str) -> float:
    began = time.perf_counter()
    with LiveServer(database) as server:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url).read()
        return time.perf_counter() - began


def weigh(address: str) -> tuple[int, int, int]:
    """Requests, bytes on the wire with their headers, and bytes of content once unpacked."""
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    responses: list[Response] = []
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page()
        page.on("response", lambda response: responses.append(response))
        page.goto(address, wait_until="networkidle")
        page.wait_for_selector("#board[data-playable=true]")
        sizes = [response.request.sizes() for response in responses]
        sent = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
        return len(responses), sent, sum(len(response.body()) for response in responses)


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the first start warms Python's own cache
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{folder}/games.db"
        first, *later = (seconds_to_first_page(database) for _ in range(STARTS + 1))
        with LiveServer(database) as server:
            requests, sent, unpacked = weigh(server.url)
    print(f"serve to the first page   {statistics.median(later):.2f} s   (target: under 2)")
    print(f"  the very first time     {first:.2f} s")
    print(f"the first page, as sent   {sent / 1000:.0f} KB   (target: under 100)")
    print(f"  unpacked                {unpacked / 1000:.0f} KB in {requests} requests")


if __name__ == "__main__":
    main()
