"""Real Chromium, against a real server on loopback.

PAGE_TESTS=slow runs every test with 100 ms of latency, PAGE_TESTS=double-taps makes every press
twice, and PAGE_TESTS=slow,double-taps does both. Tests marked `@roughly` always run with both.
"""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import need_program
from tests.server.forked import ForkedServer
from tests.server.site.tabs import Tabs
from tests.server.site.visitor import PATIENCE_MS, ROUGH, Visitor

LATENCY_MS = 100
FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-audio-output",
]


# Not for the whole run: Playwright keeps an event loop, which would stop other tests' own.
@pytest.fixture(scope="module")
def tabs():
    # The headless shell is the same engine, and opens a page several times as fast.
    chromium = need_program("chromium-headless-shell", "chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = QUIET + FEWER_PROCESSES
        yield Tabs(playwright.chromium.launch(executable_path=os.fspath(chromium), args=flags))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its computer plays at random. A module that needs the engine defines its own `server`."""
    with ForkedServer(tmp_path_factory.mktemp("site") / "games.db", engine=False) as live:
        yield live


@pytest.fixture
def conditions():
    chosen = set(filter(None, os.environ.get("PAGE_TESTS", "").split(",")))
    assert chosen <= ROUGH, f"PAGE_TESTS takes {' and '.join(sorted(ROUGH))}"
    return chosen


@pytest.fixture
def visit(tabs, server, conditions):
    """`visit(path, **context_options)` opens a page in a browser of its own.

    A script error, a breach of the content policy or a request to another site fails the test.
    """
    visitors = []

    def open_page(path="/", *, prepare=None, url=None, **options):
        page = tabs.take(options, disposable=bool(prepare or url))
        visitor = Visitor(page, url or server.url, double_taps="double-taps" in conditions)
        if "slow" in conditions:
            visitor.delay(LATENCY_MS)
        visitors.append(visitor)
        if prepare:
            prepare(visitor.page)
        visitor.go(path)
        return visitor

    open_page.server = server
    yield open_page
    for visitor in visitors:
        tabs.give_back(visitor.leave(), visitor.url)
    assert [fault for visitor in visitors for fault in visitor.faults] == []
