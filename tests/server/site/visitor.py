"""A person at a page."""

import json
import math
import os
import re
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from tests.programs import ROOT

# Only a bound for tests that have failed; it has to outlast a first compile on a busy machine.
PATIENCE_MS = 1000 * int(os.environ.get("PAGE_PATIENCE", "90"))
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
DOUBLE_PRESS_SECONDS = 0.37
DOUBLE_PRESS_PIXELS = 24
ROUGH = {"slow", "double-taps"}
# Runs a test on a slow network with double taps, in place of the usual conditions.
roughly = pytest.mark.parametrize("conditions", [ROUGH], ids=["rough"])
DIRECT = build_opener(ProxyHandler({}))


class Visitor:
    """With `double_taps`, every press is made twice, as by a trembling finger."""

    def __init__(self, page, url, *, double_taps=False):
        self.page, self.url, self.faults = page, url, []
        self._double_taps, self._network = double_taps, None
        self._last_press = ((math.inf, math.inf), 0.0)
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
        if self._network and not self._tab.is_closed():
            self._network.detach()
        return self._tab

    def delay(self, ms):
        """Adds latency to every request and socket message."""
        self._network = self.page.context.new_cdp_session(self.page)
        self._network.send("Network.enable")
        speed = {"downloadThroughput": 1e7, "uploadThroughput": 1e7}
        self._network.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": ms} | speed
        )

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
        self.click(self.page.get_by_role("button", name=name, exact=True))

    def follow(self, name):
        """A visible link, by a part of its text."""
        self.click(self.page.get_by_role("link", name=name))

    def pick(self, name):
        """An item of the playing page's menu."""
        self.press("Menu")
        self.click(self.page.locator("#menu-dialog[open]").get_by_text(name, exact=True))

    def click(self, target):
        """A deliberate press on a selector or a locator: it never counts as a second tap."""
        target = self._locate(target)
        if self._double_taps and not target.evaluate("e => !!e.closest('[data-repeats]')"):
            return self.tap_twice(target)
        point = self._reach(target)
        target.click()
        self._last_press = (point, time.monotonic())

    def tap_twice(self, target, settled=lambda: time.sleep(0.1)):
        """The second tap comes after `settled`, but however busy we are is stamped 0.1 s later."""
        target = self._locate(target)
        expect(target).to_be_enabled()
        x, y = point = self._reach(target)
        tools, began = self.page.context.new_cdp_session(self.page), time.time()
        for stamp in (began, began + 0.1):
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                tools.send("Input.dispatchMouseEvent", press | {"timestamp": stamp})
            if stamp == began:
                settled()
        self._last_press = (point, time.monotonic())

    def _locate(self, target):
        return self.page.locator(target) if isinstance(target, str) else target

    def _reach(self, target):
        """Its middle, once a press there is no longer part of the last."""
        target.wait_for()
        point, (last, pressed) = target.evaluate(_MIDDLE), self._last_press
        if math.dist(point, last) < DOUBLE_PRESS_PIXELS:
            time.sleep(max(0, pressed + DOUBLE_PRESS_SECONDS - time.monotonic()))
        return point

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
                self.click(tray)
            self.click(self.control(move))

    def say(self, text):
        self.page.fill("#chat-text", text)
        self.page.press("#chat-text", "Enter")

    def resign(self):
        self.press("Resign")
        self.click("#confirm-yes")

    def shared_link(self, name):
        self.pick(name)
        link = self.page.input_value("#share-dialog[open] input")
        self.page.keyboard.press("Escape")
        return link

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


_MIDDLE = """element => {
  element.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_NEXT_ARROW = """selector => {
  const [from, to] = [document.activeElement, document.querySelector(selector)];
  if (from === to) return null;
  const [a, b] = [from, to].map(button => button.getBoundingClientRect());
  if (Math.abs(a.top - b.top) > 4) return a.top < b.top ? "ArrowDown" : "ArrowUp";
  return a.left < b.left ? "ArrowRight" : "ArrowLeft";
}"""


def call(server, path, body=None, secret=None):
    """Asks the API, as a program would."""
    headers = {"Content-Type": "application/json"}
    if secret:
        headers["Authorization"] = f"Bearer {secret}"
    asked = Request(f"{server.url}/api/{path}", body and json.dumps(body).encode(), headers)
    with DIRECT.open(asked, timeout=60) as answer:
        return json.load(answer)


def seat_two(server, rules="pop-out", moves="", *, clock=None, names=("", ""), opponent="friend"):
    """The seats of a new room, of which the host's moves first, with these moves played."""
    terms = {"rules": rules, "opponent": opponent, "side": "first", "clock": clock}
    hosted = call(server, "rooms", terms | {"name": names[0]})
    room = f"rooms/{hosted['room']}"
    now = call(server, room, secret=hosted["secret"])
    way = {"code": now["code"]} if opponent == "friend" else {"challenge": now["challenge"]}
    joined = call(server, "join", way | {"name": names[1]})
    now = call(server, room)
    for ply, move in enumerate(moves.split()):
        command = {"id": str(ply), "type": "move", "move": move, "version": now["version"]}
        mover = hosted if now["turn"] == "first" else joined
        now = call(server, f"{room}/commands", command, mover["secret"])
    return hosted, joined


def link_to(seat):
    return f"/room/{seat['room']}#seat={seat['secret']}"


def befriend(visit, rules="pop-out", moves="", *, host=None, guest=None, **terms):
    """Two visitors in one room, with the host to move. They come by their seats' links."""
    hosted, joined = seat_two(visit.server, rules, moves, **terms)
    first, second = (
        visit(link_to(seated), **(options or {}))
        for seated, options in ((hosted, host), (joined, guest))
    )
    first.sees("#headline", "Your turn")
    second.sees("#detail", "You play Yellow")
    first.sees(".player[data-player=second]", "Here")
    second.sees(".player[data-player=first]", "Here")
    return first, second
