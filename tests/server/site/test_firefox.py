"""A short set in Firefox, which Marionette drives: the computer, a friend, and a review."""

import json
import socket
import subprocess
from contextlib import suppress

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.programs import need_program
from tests.server.forked import ForkedServer
from tests.server.live import eventually
from tests.server.site.visitor import DOUBLE_PRESS_SECONDS, PATIENCE_MS, call, link_to, seat_two

# Marionette's own preferences already turn off updates, telemetry and the like.
PREFERENCES = {"ui.prefersReducedMotion": 1, "fission.autostart": False, "media.volume_scale": "0"}


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def go(self, path):
        self.driver.navigate(self.url + path)

    def find(self, selector, text=""):
        """Waits for a visible element that holds the text."""

        def found():
            with suppress(MarionetteException):  # the page changed under the search
                shown = self.driver.find_elements("css selector", selector)
                return next((e for e in shown if e.is_displayed() and text in e.text), None)

        return eventually(found, PATIENCE_MS / 1000)

    def click(self, selector, text=""):
        """After a pause, so that it is no second tap."""
        target = self.find(selector, text)
        pointer = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        pointer.pause(int(1500 * DOUBLE_PRESS_SECONDS)).click(target).perform()

    def play(self, move):
        self.click(f"#board[aria-busy=false] [data-move='{move}']")

    def sees_plies(self, count):
        self.find(f"#board[data-plies='{count}'][aria-busy=false]")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("site") / "games.db") as live:
        yield live


@pytest.fixture(scope="module")
def program():
    return need_program("firefox-esr", "firefox")


@pytest.fixture(scope="module")
def firefox(program, server, tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # Its own services are sent to a proxy that is only a closed port of ours; loopback is exempt.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        preferences = PREFERENCES | {"marionette.port": port, "network.proxy.type": 1}
        for kind in ("http", "ssl"):
            address, number = closed.getsockname()
            preferences |= {f"network.proxy.{kind}": address, f"network.proxy.{kind}_port": number}
        lines = [f'user_pref("{name}", {json.dumps(v)});' for name, v in preferences.items()]
        (profile / "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.raise_for_port(timeout=PATIENCE_MS / 1000)
            driver.start_session()
            driver.set_window_rect(width=1280, height=900)
            yield Firefox(driver, server.url)
            driver.delete_session()
        finally:
            process.terminate()
            process.wait(60)


def test_a_game_against_the_computer(firefox):
    firefox.go("/")
    firefox.click("#computer-settings label", "Easy")
    firefox.play("4")
    firefox.sees_plies(2)
    firefox.play("p4")
    firefox.sees_plies(4)
    firefox.click("#actions button", "Resign")
    firefox.click("#confirm-yes")
    firefox.find("#headline", "Computer wins")


def test_a_game_with_a_friend(firefox, server):
    firefox.go("/?rules=standard")
    firefox.sees_plies(0)
    firefox.click("#play-friend")
    firefox.click("#friend-submit")
    code = "".join(firefox.find("#code").text.split())
    friend = call(server, "join", {"code": code, "name": "Bo"})
    room = f"rooms/{friend['room']}"
    for turn in range(3):
        firefox.play("1")
        firefox.find("#headline", "Bo to move")
        reply = {"type": "move", "move": "2", "version": call(server, room)["version"]}
        call(server, f"{room}/commands", reply | {"id": str(turn)}, friend["secret"])
        firefox.sees_plies(2 * turn + 2)
    firefox.play("1")
    firefox.find("#headline", "You win")
    firefox.find("#chat-text").send_keys("Good game", Keys.ENTER)
    eventually(lambda: call(server, room, secret=friend["secret"])["chat"])


def test_a_review(firefox, server):
    _, loser = seat_two(server, "standard", "1 2 1 2 1 7 1")
    firefox.go(link_to(loser))
    firefox.click("#actions a", "Review")
    firefox.find("#judgements button")
    firefox.find("#graph svg")
