"""The site in a pseudo-language, which shows up missed text and words that don't fit."""

import httpx
import pytest

from fourfold.server.site.files import version
from tests.language.pseudo import CODE, plain_words, pseudo, write_pseudo
from tests.server import people
from tests.server.forked import ForkedServer
from tests.server.site.test_fit import assert_fits
from tests.server.site.test_tournament import link_of
from tests.server.site.visitor import PHONE, call, link_to, seat_two

SMALL = PHONE | {"locale": CODE, "viewport": {"width": 360, "height": 640}}
WANTS_PSEUDO = {"Accept-Language": CODE}
MONTHS = ["Jan", "Feb", "Mar", "Apr", "Maj", "Jun", "Jul", "Sep", "Okt", "Nov", "Dec"]

# Hidden parts and closed dialogs too. What is marked as another language, or as code, is left out.
_ALL_TEXT = """() => {
  const page = document.documentElement.cloneNode(true);
  for (const other of page.querySelectorAll("[lang], code, #code, bdi, noscript")) other.remove();
  const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), found = [];
  while (walker.nextNode()) found.push(walker.currentNode.data);
  for (const name of ["aria-label", "aria-description", "title", "placeholder", "label", "alt",
                      "data-text", "data-empty"])
    for (const part of page.querySelectorAll(`[${name}]`)) found.push(part.getAttribute(name));
  return found.join(" ");
}"""
_SPILLS = """() => [...document.querySelectorAll(
    "button, .button, .segments label, .tag, .card, dialog .sheet, header nav, #status")]
  .filter(part => part.checkVisibility() && !part.closest(".targets, .sideways"))
  .filter(part => !part.querySelector(":scope > .badge:not([hidden])"))
  .filter(part => part.scrollWidth > part.clientWidth + 2 && part.clientWidth
    || part.getBoundingClientRect().right > screen.width + 1)
  .map(part => part.id || part.textContent.trim().slice(0, 40))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ForkedServer(folder / "games.db", engine=False, environment=write_pseudo(folder)) as live:
        yield live


def assert_reads_well(visitor, known=()):
    """No text was missed, and none spills out of its place."""
    page = visitor.page
    assert plain_words(page.evaluate(_ALL_TEXT), known) == [], page.url
    assert page.evaluate(_SPILLS) == [], page.url
    assert not visitor.overflows(), page.url


def assert_dialogs_read_well(visitor, *openers, known=()):
    for opener in openers:
        visitor.click(opener)
        visitor.page.wait_for_selector("dialog[open]")
        assert_reads_well(visitor, known)
        visitor.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("accepted", "cookie", "language"),
    [
        ("", "", "en"),
        ("*", "", "en"),
        ("tlh, eo-XX;q=0.8, en;q=0.5", "", CODE),
        ("eo;q=0.5, en-GB", "", "en"),
        ("eo;q=0", "", "en"),
        ("eo;q=nan,;;,", "", "en"),
        ("eo", "en", "en"),
        ("en", "eo", CODE),
        ("eo", "../x", CODE),
    ],
)
def test_the_cookie_or_else_the_browser_picks_the_language(server, accepted, cookie, language):
    headers = {"Accept-Language": accepted, "Cookie": f"other=1; fourfold_language={cookie}"}
    page = httpx.get(f"{server.url}/rules", headers=headers, trust_env=False)
    assert f'<html lang="{language}">' in page.text
    assert "Accept-Language, Cookie" in page.headers["Vary"]
    assert (f"static/{version_of(server)}.{CODE}/js/" in page.text) == (language == CODE)


def version_of(server):
    served = people.Visitor(server).get("/version").json()
    assert served != version(), "a further catalogue is a new version"
    return served


def test_two_sockets_in_one_room_each_get_their_own_and_the_apis_names_stay(server):
    host = people.Visitor(server).create(rules="standard", opponent="friend", side="first")
    guest = people.Visitor(server).join(host.code)
    guest.headers |= WANTS_PSEUDO
    with host.socket() as english, guest.socket() as other:
        refusal = guest.send("move", version=guest.look()["version"], move="4").json()
        host.move("4")
        guest.do("resign")
        ends = [socket.until(lambda room: room["outcome"]) for socket in (english, other)]
    assert refusal["reason"] == pseudo("It is not your turn.")
    archived = guest.get(f"/api/games/{ends[0]['game']}").json()
    assert archived["title"] == pseudo("Standard")
    resigned = {"winner": "first", "reason": "resignation", "explanation": "by resignation"}
    assert archived["outcome"] == resigned
    for room, say in zip(ends, (str, pseudo), strict=True):
        outcome, (move,) = room["outcome"], room["position"]["recent"]
        assert (outcome["explanation"], move["told"]) == ("by resignation", "dropped in column 4")
        assert outcome["cause"] == say("Yellow resigned.")
        assert move["sentence"] == say("Red dropped in column 4.")


def test_the_menu_changes_the_language_for_good(visit):
    visitor = visit("/rules/pop-out")
    visitor.page.select_option("footer select", CODE)
    visitor.sees("h1", pseudo("Pop Out"))
    visitor.sees("footer", pseudo("Model-translated"))
    assert visitor.accessibility_faults() == []
    visitor.go("/")
    visitor.sees("#headline", pseudo("Your turn"))
    visitor.click("#menu")
    visitor.page.select_option("#menu-dialog select", "en")
    visitor.sees("#headline", "Your turn")


def test_pages_of_text(visit):
    call(visit.server, "profiles", {"name": "Åsa", "password": "a long password"})
    visitor = visit("/rules", **SMALL)
    paths = ["/solved", "/privacy", "/leaderboard", "/profile", "/nowhere", "/unsubscribe/x"]
    for path in ["/rules", "/offline", "/profile/Åsa", *paths, "/people"]:
        visitor.go(path)
        assert_reads_well(visitor, MONTHS if "profile/" in path else ())
    assert_dialogs_read_well(visitor, "#post-challenge", "#new-tournament", "#enter-code")
    for name in ("pop-out", "five-in-a-row", "qubic"):
        visitor.go(f"/rules/{name}")
        assert_reads_well(visitor, ["PopOut", "Connect", "Four", "Five", "Pop", "Out"])


def test_playing(visit):
    visitor = visit(**SMALL, prepare=lambda page: None)
    visitor.awaits_turn()
    assert_dialogs_read_well(visitor, "#rules-button", "#play-friend", "#menu", "#your-games")
    visitor.play("4")
    visitor.sees_plies(2)
    assert_dialogs_read_well(visitor, "#menu", "#your-games")
    for game, actions in [
        ("pop-out", "#play-friend, #rules-button"),
        ("pop-ten&moves=1", "#fill, #actions"),
        ("power-up&moves=4 4 bomb3", "#actions"),
        ("qubic&moves=1a1", "#actions"),
        ("anti&moves=2 3 1 6 7 8 4 5 4 2 3 4 5 1 6", "#actions .primary"),
    ]:
        visitor.page.set_viewport_size(SMALL["viewport"])
        visitor.go(f"/?mode=device&rules={game}")
        visitor.page.wait_for_selector("#board[data-plies][aria-busy=false]")
        assert_reads_well(visitor)
        assert_fits(visitor, f"#menu, {actions}")


def test_two_people_each_read_their_own(visit):
    seats = seat_two(visit.server, "standard", "1 1 1 1 1 1", clock={"minutes": 30})
    ana, bo = visit(link_to(seats[0]), **SMALL, prepare=lambda page: None), visit(link_to(seats[1]))
    ana.awaits_turn()
    ana.page.press("#board .targets button >> nth=0", "Enter")
    ana.sees("#notice", pseudo("Column 1 is full.")[1:])
    assert '"' not in ana.page.inner_text("#notice"), "only the cause is shown"
    bo.press("Offer draw")
    bo.sees("#matter", "You have offered a draw.")
    ana.sees("#matter", pseudo("Your opponent offers a draw."))
    assert_reads_well(ana)
    assert_fits(ana, "#matter, #answers .primary, .clock")
    bo.resign()
    bo.sees("#detail", "Yellow resigned.")
    ana.sees("#detail", pseudo("Yellow resigned."))
    assert_fits(ana, "#actions")
    archived = people.Visitor(visit.server).get(f"/api/rooms/{seats[0]['room']}").json()["game"]
    ana.go(f"/game/{archived}?ply=6")
    ana.sees("#detail", pseudo("Yellow resigned."))


def test_puzzles_the_lesson_and_analysis(visit):
    visitor = visit("/puzzles/pop-out/1", **SMALL)
    visitor.awaits_turn()
    assert_dialogs_read_well(visitor, "#browse", "#print")
    visitor.click("#reveal")
    visitor.sees("#headline", pseudo("The answer"))
    assert_reads_well(visitor)
    visitor.go("/lesson#5")
    visitor.page.wait_for_selector("#threat-list li")
    assert_reads_well(visitor)
    visitor.go("/analysis?rules=power-up&moves=1 7 2 7 3 6 4")
    visitor.sees_plies(7)
    assert_dialogs_read_well(visitor, "#edit", "#open-record")


def test_a_tournament(visit):
    made = call(visit.server, "tournaments", {"rules": "standard", "computer": "easy"})
    for name in ("Åsa", "Zoë", "Léo"):
        call(visit.server, "tournaments/join", {"code": made["code"], "name": name})
    visitor, known = visit(link_of(made), **SMALL), ["Buchholz", made["code"]]
    visitor.sees("#standings", "Zoë")
    assert_dialogs_read_well(visitor, "#actions > :nth-child(3)", "#edit-0", known=known)
    visitor.click("#actions .primary")
    assert_dialogs_read_well(visitor, "#result-0", known=known)
    for page, part in [("screen", "#boards svg"), ("table", "#cross")]:
        visitor.go(f"/tournament/{made['tournament']}/{page}")
        visitor.page.wait_for_selector(part)
        assert_reads_well(visitor, known)
