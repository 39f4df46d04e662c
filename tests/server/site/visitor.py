"""A person at a page."""

import json
import os
import re
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from tests.programs import ROOT

# Only a bound for tests that have failed; it has to outlast a first compile on a busy machine.
PATIENCE_MS = 90_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
DOUBLE_PRESS_SECONDS = 0.37
DIRECT = build_opener(ProxyHandler({}))


class Visitor:
    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        self._last_press = (None, 0.0)
        page.set_default_timeout(PATIENCE_MS)
        self._tab, self._listeners = (
            page,
            {
                "pageerror": self._note_error,
                "console": self._note_policy,
                "request": self._note_request,
            },
        )
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def leave(self):
        """Stops watching the tab that it was given, and returns it."""
        for event, listener in self._listeners.items():
            self._tab.remove_listener(event, listener)
        return self._tab

    def _note_error(self, error):
        self.faults.append(error.stack or str(error))

    def _note_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((f"{self.url}/", "blob:", "data:")):
            self.faults.append(f"asked for {request.url}")

    def go(self, path):
        answer = self.page.goto(path if path.startswith("http") else self.url + path)
        assert answer is None or answer.status < 500, path

    def press(self, name):
        """A visible button, by its label."""
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def sees_plies(self, count):
        """Waits until the board stands still with this many plies played."""
        expect(self.page.locator(f"#board[data-plies='{count}'][aria-busy=false]")).to_be_visible()

    def awaits_turn(self):
        expect(self.page.locator("#board[data-playable=true][aria-busy=false]")).to_be_visible()

    def control(self, move):
        return self.page.locator(f"#board button[data-move='{move}']")

    def play(self, *moves):
        """By pointer."""
        for move in moves:
            self.awaits_turn()
            if tray := self._tray_button(move):
                tray.click()
            control = self.control(move)
            # Two quick presses in one place are one move, by design.
            place, pressed = re.sub(r"^[a-z]{3,}", "", move), self._last_press
            if place == pressed[0]:
                time.sleep(max(0, pressed[1] + DOUBLE_PRESS_SECONDS - time.monotonic()))
            control.click()
            self._last_press = (place, time.monotonic())

    def type(self, *moves):
        """By keyboard alone: Tab, the arrows and Enter."""
        for move in moves:
            self.awaits_turn()
            if tray := self._tray_button(move):
                self.tab_to(f"#{tray.get_attribute('id')}")
                self.page.keyboard.press("Enter")
            wanted = f"#board button[data-move='{move}']"
            if self.page.locator(f".shelf [data-move='{move}']").count():
                self.tab_to(wanted)
            else:
                self.tab_to(".grid button")
                self._arrow_to(wanted)
            self.page.keyboard.press("Enter")

    def tab_to(self, selector):
        for _ in range(80):
            if self.page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def _arrow_to(self, selector):
        for _ in range(40):
            key = self.page.evaluate(_NEXT_ARROW, selector)
            if key is None:
                return
            self.page.keyboard.press(key)
        pytest.fail(f"the arrows never reach {selector}")

    def _tray_button(self, move):
        kind = re.fullmatch(r"([a-z]{3,})\d+", move)
        return kind and self.page.locator(f".tray-disc[id$='-{kind[1]}']:not([aria-disabled])")

    def discs(self):
        """What is drawn: {cell: owner}."""
        drawn = "discs => discs.map(d => [d.dataset.cell, d.dataset.disc.split(' ')[0]])"
        return dict(self.page.eval_on_selector_all(".discs [data-cell]", drawn))

    def moves(self):
        return self.page.locator("#moves button").all_inner_texts()

    def announcements(self):
        return self.page.locator("#announcer p").all_text_contents()

    def accessibility_faults(self):
        if not AXE.exists():
            reason = "axe-core is missing: run npm install"
            pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
        if self.page.evaluate("!window.axe"):
            self.page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        # Every rule runs. It only spares describing the elements that pass.
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > screen.availWidth")


_NEXT_ARROW = """selector => {
  const [from, to] = [document.activeElement, document.querySelector(selector)];
  if (from === to) return null;
  const [a, b] = [from, to].map(button => button.getBoundingClientRect());
  if (Math.abs(a.top - b.top) > 4) return a.top < b.top ? "ArrowDown" : "ArrowUp";
  return a.left < b.left ? "ArrowRight" : "ArrowLeft";
}"""


def befriend(visit, rules="pop-out", *, clock=None, host=None, guest=None, names=("", "")):
    """Two visitors in one room, of whom the host moves first. They come by their seats' links."""

    def seat(path, **details):
        body = json.dumps(details).encode()
        asked = Request(
            f"{visit.server.url}/api/{path}", body, {"Content-Type": "application/json"}
        )
        with DIRECT.open(asked, timeout=60) as answer:
            return json.load(answer)

    hosted = seat("rooms", rules=rules, opponent="friend", side="first", name=names[0], clock=clock)
    joined = seat("join", code=hosted["code"], name=names[1])
    first, second = (
        visit(f"/room/{seated['room']}#seat={seated['secret']}", **(options or {}))
        for seated, options in ((hosted, host), (joined, guest))
    )
    first.sees("#headline", "Your turn")
    second.sees("#detail", "You play Yellow")
    first.sees(".player[data-player=second]", "Here")
    second.sees(".player[data-player=first]", "Here")
    return first, second
