"""Bad networks: the pages agree in the end, without a reload."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.server.live import eventually
from tests.server.site.visitor import befriend

SKIP_90_SECONDS = "const later = performance.now() + 90_000; performance.now = () => later; 0"
OFFLINE = "#matter[data-kind=offline]"


class Wire:
    """Stands in a page's socket, and can lose snapshots and commands, or cut it."""

    def __init__(self):
        self.losing = self.losing_commands = False
        self.sockets, self.commands = [], []

    def __call__(self, page):
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, socket):
        def forward(text):
            if not (self.losing and json.loads(text)["type"] == "snapshot"):
                socket.send(text)

        def pass_on(text):
            if is_command := "id" in json.loads(text):
                self.commands.append(json.loads(text))
            if not (is_command and self.losing_commands):
                upstream.send(text)

        upstream = socket.connect_to_server()
        socket.on_message(pass_on)
        upstream.on_message(forward)
        self.sockets.append(upstream)


def test_a_lost_snapshot_is_made_good_by_the_heartbeat(visit):
    wire = Wire()
    ana, bo = befriend(visit, guest={"prepare": wire})
    ana.sees(".player[data-player=second]", "Here")
    wire.losing = True
    ana.play("4")
    bo.sees_plies(1)
    assert len(wire.sockets) == 1


@pytest.mark.parametrize("lost", ["move", "acknowledgement"])
def test_a_move_is_played_once_whichever_half_is_lost(visit, lost):
    wire = Wire()
    ana, bo = befriend(visit, "power-up", host={"prepare": wire})
    wire.losing, wire.losing_commands, sent = True, lost == "move", []

    def lose_the_first(route):
        sent.append(route.request.post_data_json)
        if len(sent) > 1:
            return route.continue_()
        if lost == "acknowledgement":
            route.fetch()
        return route.abort()

    ana.page.route("**/commands", lose_the_first)
    ana.play("double4")
    ana.sees("#detail", "Double: drop a plain disc")
    eventually(lambda: ana.page.title() and len(sent) == 2)
    assert wire.commands == sent[:1] == sent[1:]
    ana.play("1")
    bo.sees_plies(2)
    assert bo.moves() == ["double4", "1"]


def test_moves_and_their_refusals_go_by_socket(visit):
    wire = Wire()
    ana, bo = befriend(visit, host={"prepare": wire})
    bo.sees(".player[data-player=first]", "Here")
    ana.page.route("**/commands", lambda route: route.abort())
    ana.play("4")
    bo.sees_plies(1)
    ana.page.fill("#chat-text", "\u200b")
    ana.press("Send")
    ana.sees("#notice", "there is nothing to send")
    assert [command["type"] for command in wire.commands] == ["move", "chat"]


def test_a_move_made_while_the_server_is_dead_lands_when_it_is_back(visit, server):
    ana, bo = befriend(visit)
    ana.play("4")
    bo.awaits_turn()
    server.kill()
    expect(bo.page.locator(OFFLINE)).to_be_visible()
    bo.play("3")
    server.start()
    ana.sees_plies(2)
    ana.play("p4")
    bo.sees_plies(3)
    assert ana.discs() == bo.discs() == {"c1": "second"}
    expect(bo.page.locator(OFFLINE)).to_be_hidden()


def test_what_was_done_offline_looks_unsent_survives_a_reload_and_goes_in_order(visit):
    wire = Wire()
    ana, bo = befriend(visit, host={"prepare": wire})
    wire.losing_commands = True
    ana.page.route("**/commands", lambda route: route.abort())
    ana.play("4")
    for word in ("one", "two", "three"):
        ana.say(word)
    for reloaded in (False, True):
        if reloaded:
            ana.page.reload()
        ana.sees("#headline", "Your move is not sent yet")
        expect(ana.page.locator("#board.unsent .unsettled")).to_have_attribute("data-cell", "d1")
        expect(ana.page.locator("#chat-lines .unsent bdi")).to_have_text(["one", "two", "three"])
    wire.losing_commands = False
    ana.page.unroute("**/commands")
    expect(bo.page.locator("#chat-lines bdi")).to_have_text(["one", "two", "three"])
    bo.play("3")
    ana.sees_plies(2)
    expect(ana.page.locator(".unsent, .unsettled")).to_have_count(0)
    assert ana.page.evaluate("localStorage['fourfold.v1.unsent']") == "[]"


def test_a_clock_shows_no_loss_that_the_server_has_not_declared(visit):
    ana, _ = befriend(visit, moves="4 4", clock={"minutes": 1})
    clock = ana.page.locator("[data-player=first] .clock")
    ana.page.evaluate(SKIP_90_SECONDS)
    expect(clock).to_have_text("0:01")
    ana.page.reload()
    ana.sees(".player[data-player=first]", "Online")
    ana.page.context.set_offline(True)
    ana.sees(OFFLINE, "Be back within")
    held = clock.text_content()
    ana.page.evaluate(SKIP_90_SECONDS)
    ana.sees(OFFLINE, "Your opponent may now be able to claim the win.")
    assert clock.text_content() == held != "0:01"


def test_a_host_who_was_offline_finds_the_friend_seated_and_moved(visit):
    host = visit()
    host.awaits_turn()
    host.press("Play a friend")
    host.page.check("#friend-form [value=second]")
    host.press("Get a code")
    link = host.page.input_value("#invitation input")
    host.page.context.set_offline(True)
    expect(host.page.locator(OFFLINE)).to_be_visible()
    guest = visit(link)
    guest.press("Join")
    guest.sees(".player[data-player=first]", "Online")
    guest.play("4")
    guest.sees_plies(1)
    host.page.context.set_offline(False)
    host.play("4")
    guest.sees_plies(2)


def test_ten_reconnects_leave_one_copy_of_the_chat(visit):
    wire = Wire()
    ana, bo = befriend(visit, guest={"prepare": wire})
    ana.page.fill("#chat-text", "once")
    ana.press("Send")
    bo.sees("#chat-lines", "once")
    for count in range(2, 12):
        wire.sockets[-1].close()
        eventually(lambda count=count: bo.page.title() and len(wire.sockets) == count)
        expect(bo.page.locator(OFFLINE)).to_be_hidden()
    ana.play("4")
    bo.sees_plies(1)
    expect(bo.page.locator("#chat-lines li")).to_have_count(1)


def test_pages_follow_a_database_that_was_restored_to_an_earlier_state(visit, server):
    ana, bo = befriend(visit)
    ana.play("4")
    bo.awaits_turn()
    live = server.database.removeprefix("sqlite:///")
    with closing(sqlite3.connect(live)) as games, closing(sqlite3.connect(":memory:")) as backup:
        games.backup(backup)
        for visitor, move in zip([bo, ana] * 4, "12345671", strict=True):
            visitor.play(move)
        bo.sees_plies(9)
        server.kill()
        backup.backup(games)
    server.start()
    ana.sees_plies(1)
    bo.sees_plies(1)
    bo.play("5")
    ana.sees("#moves", "45")


def test_a_second_tab_takes_over(visit):
    ana, bo = befriend(visit)
    old, address = ana.page, ana.page.url
    ana.page = old.context.new_page()
    ana.go(address)
    ana.awaits_turn()
    old.close()
    ana.play("4")
    bo.sees_plies(1)
    bo.sees(".player[data-player=first]", "Here")


def test_the_site_works_under_a_path(visit, server):
    """The browser's own routing plays a proxy that serves the site at /games/."""

    def proxy(page):
        def forward(route):
            route.fulfill(response=route.fetch(url=route.request.url.replace("/games/", "/", 1)))

        page.route("**/games/**", forward)
        page.on("websocket", lambda socket: sockets.append(socket.url))

    sockets, mounted = [], {"prepare": proxy, "url": f"{server.url}/games"}
    host = visit("/rules/anti", **mounted)
    host.follow("Play Anti")
    host.awaits_turn()
    host.press("Play a friend")
    host.press("Get a code")
    link = host.page.input_value("#invitation input")
    assert link.startswith(f"{server.url}/games/join/")
    guest = visit(link, **mounted)
    guest.press("Join")
    host.play("4")
    guest.sees_plies(1)
    assert sockets
    assert all("/games/api/rooms/" in socket for socket in sockets)
    guest.follow("Learn")
    assert guest.page.url == f"{server.url}/games/rules"
    for visitor in (host, guest):
        visitor.page.unroute_all(behavior="ignoreErrors")
