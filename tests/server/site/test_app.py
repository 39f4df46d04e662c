"""The site on a home screen, offline, after an upgrade, and in a messenger."""

import html
import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.server.forked import ForkedServer
from tests.server.members import FIRST_WINS
from tests.server.people import Visitor, play


def tags_of(server, path):
    page = Visitor(server).get(path).text
    found = re.findall(r'<meta property="og:(\w+)" content="([^"]*)">', page)
    return {name: html.unescape(value) for name, value in found}, page


def picture(server, address):
    answer = Visitor(server).request("GET", address.removeprefix(server.url))
    return Image.open(BytesIO(answer.raise_for_status().content))


def test_an_invitation_and_a_finished_game_unfurl_without_a_seat_or_a_secret(server):
    host = Visitor(server).create(name='<Ann> "A"')
    tags, page = tags_of(server, f"/join/{host.code}")
    assert tags["title"] == '<Ann> "A" invites you to Pop Out'
    assert picture(server, tags["image"]).size == (1200, 630)
    assert not any(secret in page for secret in (host.secret, host.room, "<Ann>"))
    guest = Visitor(server).join(host.code)
    assert tags_of(server, f"/join/{host.code}")[0]["title"] == "You are invited to Fourfold"

    tags, page = tags_of(server, f"/game/{play([host, guest], FIRST_WINS)['game']}")
    assert tags["description"] == "Red wins with four in a row."
    assert not any(secret in page for secret in (host.secret, guest.secret, host.room))
    colours = {colour for _, colour in picture(server, tags["image"]).getcolors(1 << 20)}
    assert {(0xF0, 0x50, 0x3C), (0xFF, 0xC8, 0x3D)} <= colours


def test_it_installs_and_opened_offline_says_so_and_shows_the_rules(visit, tmp_path):
    with ForkedServer(tmp_path / "games.db", engine=False) as own:
        visitor = visit(url=own.url, service_workers="allow")
        visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
        tools = visitor.page.context.new_cdp_session(visitor.page)
        manifest = tools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{own.url}/")
        sizes = {picture(own, icon["url"]).size for icon in manifest["manifest"]["icons"]}
        assert sizes == {(192, 192), (512, 512)}
        own.kill()
        visitor.go("/room/anything")
        visitor.sees("h1", "You are offline")
        visitor.sees("details[open]", "pop")
        expect(visitor.page.locator("body")).to_have_css("margin", "0px")
        assert visitor.accessibility_faults() == []
        own.start()
        visitor.follow("Try again")
        visitor.awaits_turn()


def test_the_icons_badge_counts_the_games_that_wait(visit):
    host = Visitor(visit.server).create(side="second")
    guest = Visitor(visit.server).join(host.code)
    spy = "navigator.setAppBadge = async (count) => { window.badge = count }"
    link = f"/room/{guest.room}#seat={guest.secret}"
    visitor = visit(link, prepare=lambda page: page.add_init_script(spy))
    visitor.awaits_turn()
    visitor.go("/rules")
    visitor.page.wait_for_function("() => window.badge === 1")


def test_an_open_page_takes_the_new_scripts_after_an_upgrade_but_not_while_one_types(visit):
    visitor = visit(prepare=lambda page: page.clock.install())
    visitor.play("4")
    visitor.sees_plies(2)
    visitor.page.evaluate("window.old = true")
    visitor.page.route("**/version", lambda route: route.fulfill(json="newer"))
    visitor.pick("Enter a code")
    visitor.page.fill("#join-code", "K7")
    with visitor.page.expect_response("**/version"):
        visitor.page.clock.fast_forward(61_000)
    visitor.press("Close")
    assert visitor.page.evaluate("window.old")
    with visitor.page.expect_navigation():
        visitor.page.clock.fast_forward(61_000)
    visitor.sees_plies(2)
    assert visitor.page.evaluate("window.old") is None


def test_a_daily_game_in_a_hidden_tab_counts_as_not_looked_at(visit):
    host = Visitor(visit.server).create(clock={"days": 1})
    guest = Visitor(visit.server).join(host.code)
    visitor = visit(f"/room/{guest.room}#seat={guest.secret}", prepare=lambda page: None)
    hide = """hidden => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with host.socket() as socket:
        socket.until(lambda seen: seen["second"]["present"])
        visitor.page.evaluate(hide, True)
        socket.until(lambda seen: not seen["second"]["present"])
        host.move("4")
        visitor.page.evaluate(hide, False)
        visitor.sees_plies(1)
        socket.until(lambda seen: seen["second"]["present"])
