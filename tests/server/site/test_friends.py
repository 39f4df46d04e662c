"""Two people in a room."""

import re

import pytest
from playwright.sync_api import expect

from fourfold import read_records
from tests.server.site.visitor import PHONE, befriend, call, link_to, roughly, seat_two


def meet_by_code(visit, clock="No clock"):
    """Ana invites Bo. Both are on phones, and have scrolled down to the buttons."""
    ana, bo = visit(**PHONE), visit(**PHONE)
    for visitor, way, name in ((ana, "Play a friend", "Ana"), (bo, "Enter a code", "Bo")):
        visitor.awaits_turn()
        visitor.page.evaluate("scrollTo(0, 500)")
        visitor.press(way)
        visitor.page.fill("dialog[open] [name=player]", name)
    ana.page.select_option("#friend-form [name=clock]", label=clock)
    ana.press("Get a code")
    expect(ana.page.locator("#code")).to_be_in_viewport(ratio=1)
    ana.page.evaluate("scrollTo(0, 500)")
    bo.page.fill("#join-code", ana.page.text_content("#code").lower())
    bo.press("Join")
    ana.sees("#headline", "Your turn")
    bo.sees("#detail", "You play Yellow")
    for visitor in (ana, bo):
        expect(visitor.page.locator("#status")).to_be_in_viewport(ratio=1)
    return ana, bo


@roughly
def test_a_game_with_a_pop_chat_a_reload_and_a_rematch(visit):
    ana, bo = meet_by_code(visit)
    moves = ["4", "5", "5", "3", "2", "5", "2", "4", "3", "5", "4", "2", "p4"]
    for ply, move in enumerate(moves):
        (ana, bo)[ply % 2].play(move)
        if ply == 4:
            expect(bo.page).to_have_title(re.compile("● Your turn"))
            bo.page.evaluate("scrollTo(0, 0)")
            ana.say("Watch column 4")
            bo.sees("#chat-lines", "Watch column 4")
            bo.sees("#notice", "Watch column 4")
            bo.sees("#chat-badge", "1 unread")
            bo.click("#to-chat")
            expect(bo.page.locator("#chat-badge")).to_be_hidden()
            bo.page.reload()
            bo.sees_plies(5)
            expect(bo.page.locator("#chat-lines li")).to_have_count(1)
    ana.sees("#headline", "You win")
    bo.sees("#headline", "Ana wins")
    assert ana.discs() == bo.discs()

    bo.press("Rematch")
    ana.sees("#announcer", "offers a rematch")
    ana.press("Accept")
    bo.sees("#headline", "Your turn")
    bo.sees_plies(0)
    bo.sees(".player[data-player=second]", "Ana")
    bo.sees(".player[data-player=second] .score", "Score 1")
    bo.play("1")
    ana.sees_plies(1)


def test_every_game_of_a_series_is_listed_on_any_device_and_downloads_in_one_file(visit):
    ana, bo = befriend(visit, "standard", "1 2 1 2 1 2", names=("Ana", "Bo"))
    ana.play("1")
    ana.press("Rematch")
    bo.press("Accept")
    bo.play("4")
    ana.play("3")
    bo.sees_plies(2)
    bo.resign()
    ana.sees("#status", "resigned.")
    games = call(visit.server, f"rooms/{ana.page.url.split('/')[-1]}/games")["games"]
    pages = [f"{ana.url}/game/{game['id']}" for game in reversed(games)]
    expect(ana.page.get_by_role("link", name="Review")).to_have_attribute("href", pages[0])

    phone = visit(ana.shared_link("Move to another device"), **PHONE)
    phone.sees("#headline", "You win")
    phone.go("/?rules=anti&mode=device&moves=2 3 1 6 7 8 4 5 4 2 3 4 5 1 6")
    phone.sees("#headline", "wins")
    phone.click("#your-games")
    listed = phone.page.locator("#finished-list a")
    expect(listed).to_contain_text(["On this device", "Against Bo · Game 2", "Against Bo"])
    assert [link.get_attribute("href") for link in listed.all()[1:]] == pages
    assert phone.accessibility_faults() == []
    with phone.page.expect_download() as download:
        phone.press("Download all finished games")
    saved = [len(record.game.moves) for record in read_records(download.value.path())]
    assert sorted(saved) == [2, 7, 15]


def test_the_opponents_link_adds_a_seat_and_a_damaged_link_takes_none(visit):
    mine, theirs = seat_two(visit.server, names=("Ana", "Bo"))
    visitor = visit(link_to(mine))
    visitor.awaits_turn()
    visitor.go(link_to(mine | {"secret": "damaged"}))
    visitor.sees("#notice", "That link is damaged")
    visitor.awaits_turn()
    visitor.go(link_to(theirs))
    visitor.press("Play Yellow, as Bo")
    visitor.sees("#detail", "You play Yellow")
    visitor.page.reload()
    visitor.sees("#detail", "You play Yellow")
    visitor.pick("Change seats")
    visitor.press("Play Red, as Ana")
    visitor.play("4")
    visitor.sees("#headline", "Bo to move")


def test_a_clock_and_a_score_leave_room_for_presence_on_a_phone(visit):
    ana, bo = befriend(visit, moves="4 4", clock={"minutes": 30}, host=PHONE)
    bo.resign()
    ana.sees(".player[data-player=first] .score", "Score 1")
    cut_off = "notes => notes.map(note => note.scrollWidth > note.clientWidth)"
    assert ana.page.eval_on_selector_all(".who small", cut_off) == [False, False]


def test_an_invitation_link_seats_only_on_join_and_never_the_host_twice(visit):
    host = visit()
    host.awaits_turn()
    host.press("Play a friend")
    host.press("Get a code")
    link = host.page.input_value("#invitation input")
    assert link == f"{host.url}/join/{host.page.text_content('#code')}"
    expect(host.page.locator("#invitation .qr path")).to_be_attached()
    host.sees("#invitation .warning", "fourfold serve --host 0.0.0.0")

    host.go(link)
    host.press("Join")
    host.sees("#headline", "Waiting for your friend")
    guest = visit(link)
    guest.sees("#join-about", "A friend invites you to Pop Out")
    guest.page.reload()
    guest.sees("#join-about", "A friend invites you to Pop Out")
    visit(host.page.url).sees("#headline", "You are only watching")
    host.sees("#headline", "Waiting for your friend")
    guest.page.dblclick("#join-submit")
    host.sees("#headline", "Your turn")
    guest.sees("#detail", "You play Yellow")
    visit(link).sees("#join-dialog .problem", "code")


def test_a_wrong_code_is_explained_and_kept(visit):
    visitor = visit()
    visitor.awaits_turn()
    visitor.press("Enter a code")
    visitor.page.fill("#join-code", "ZZZZ")
    visitor.press("Join")
    visitor.sees("#join-dialog .problem", "code")
    expect(visitor.page.locator("#join-code")).to_have_value("ZZZZ")


def test_offers_and_resigning(visit):
    ana, bo = befriend(visit)
    ana.play("4")
    bo.play("3")
    ana.sees_plies(2)
    ana.press("Take back")
    bo.press("Accept")
    ana.sees_plies(0)
    ana.play("1")
    bo.play("2")
    ana.sees_plies(2)
    bo.press("Offer draw")
    ana.press("Decline")
    bo.sees("#notice", "declined the draw")
    expect(bo.page.get_by_role("button", name="Offer draw")).to_be_disabled()
    bo.resign()
    ana.sees("#status", "You winYellow resigned.")
    expect(bo.page.locator("#headline")).to_be_focused()
    bo.press("Rematch")
    ana.press("Decline")
    bo.sees("#detail", "Your opponent declined the rematch.")
    expect(bo.page.get_by_role("button", name="Rematch")).to_have_count(0)


def test_an_offer_that_was_replaced_or_withdrawn_is_not_called_declined(visit):
    ana, bo = befriend(visit, moves="4 4")
    elsewhere = visit(ana.shared_link("Move to another device"))
    ana.press("Offer draw")
    bo.sees("#matter", "offers a draw")
    ana.press("Take back")
    bo.sees("#matter", "asks to take back")
    elsewhere.sees("#matter", "You have asked")
    elsewhere.press("Withdraw")
    bo.sees("#notice", "no longer asks for a takeback")
    expect(ana.page.locator("#matter")).to_be_hidden()
    assert not any("declined" in said for said in ana.announcements())


def test_a_game_without_draws_offers_none_and_people_get_no_warning(visit):
    ana, _ = befriend(visit, "anti", "4 3")
    expect(ana.page.get_by_role("button", name="Resign")).to_be_visible()
    expect(ana.page.get_by_role("button", name="Offer draw")).to_have_count(0)
    ana.press("Menu")
    ana.sees("#menu-dialog[open]", "Change your name")
    expect(ana.page.locator("#warn")).to_be_hidden()


def test_the_clock_of_the_player_to_move_runs(visit):
    ana, bo = meet_by_code(visit, clock="5 min + 3 s a move")
    expect(ana.page.locator(".clock")).to_have_text(["5:00", "5:00"])
    ana.play("4")
    expect(bo.page.locator("[data-player=second] .clock.running")).to_contain_text("4:5")
    expect(bo.page.locator("[data-player=first] .clock")).to_contain_text("5:0")


def test_looking_back_holds_its_place_while_the_game_goes_on(visit):
    ana, bo = befriend(visit)
    ana.play("4")
    bo.play("3")
    ana.play("5")
    ana.sees_plies(3)
    ana.press("Move 1: 4")
    ana.sees_plies(1)
    bo.play("6")
    ana.sees("#detail", "The game has gone on")
    assert ana.discs() == {"d1": "first"}
    ana.press("Back to game")
    ana.sees_plies(4)
    ana.awaits_turn()


def test_a_spectator_sees_the_moves_and_no_chat_and_a_seat_moves_by_its_link(visit):
    ana, bo = befriend(visit)
    bo.say("between us")
    ana.sees("#chat-lines", "between us")
    watcher = visit(ana.shared_link("Link for spectators"))
    seat_link = ana.shared_link("Move to another device")
    assert "#seat=" in seat_link
    phone = visit(seat_link, **PHONE)
    phone.play("4")
    watcher.sees_plies(1)
    watcher.sees("#detail", "You are watching")
    assert "between us" not in watcher.page.content()
    expect(watcher.page.locator("#board [data-move]")).to_have_count(0)
    assert "#" not in phone.page.url
    phone.page.reload()
    phone.sees("#chat-lines", "between us")


def test_presence_and_your_games(visit):
    ana, bo = befriend(visit, names=("Ana", ""))
    bo.go("/")
    ana.sees(".player[data-player=second]", "Away")
    bo.play("4")
    bo.sees_plies(2)
    ana.play("4")
    ana.sees_plies(1)
    bo.page.reload()
    bo.sees("#games-badge", "1")
    bo.click("#your-games")
    expect(bo.page.locator("#games-list a")).to_contain_text(["Ana", "the computer"])
    bo.click(bo.page.locator("#games-list a").first)
    ana.sees(".player[data-player=second]", "Here")


def test_an_open_challenge_is_taken_by_a_stranger(visit):
    host = visit("/?rules=spider")
    host.awaits_turn()
    host.follow("Play anyone")
    host.sees("#nobody:visible", "Nobody is waiting")
    host.press("Post a challenge")
    host.press("Post the challenge")
    host.sees("#invitation", "listed for everyone")
    stranger = visit(**PHONE)
    stranger.follow("Play anyone 1 open challenge")
    stranger.sees("#challenges", "Spider")
    assert stranger.accessibility_faults() == []
    stranger.press("Play")
    host.sees("#matter", "Make your first move within")
    stranger.sees("#matter", "The game is called off unless your opponent moves within")
    host.play("a1")
    stranger.sees_plies(1)


def test_your_own_challenge_is_not_counted_as_someone_waiting(visit):
    host = visit("/people")
    host.press("Post a challenge")
    host.page.select_option("#friend-form [name=clock]", label="3 days a move")
    host.press("Post the challenge")
    host.sees("#headline", "Waiting for an opponent")
    other = call(visit.server, "rooms", {"opponent": "anyone", "clock": {"days": 1}})
    host.go("/")
    host.follow("Play anyone 1 open challenge")
    host.sees("#challenges", "Your challenge")
    host.press("Open")
    host.press("Cancel")
    host.sees("#headline", "This game was cancelled")
    call(
        visit.server,
        f"rooms/{other['room']}/commands",
        {"id": "1", "type": "cancel"},
        other["secret"],
    )


def test_names_and_chat_stay_text(visit):
    name, line = "<b>Zoë</b> 🎲", "<img src=x onerror=alert(1)> שלום 🎉"
    ana, bo = befriend(visit, names=(name, ""))
    ana.say(line)
    for _ in ("live", "after a reload"):
        expect(bo.page.locator("#chat-lines bdi")).to_have_text(line)
        expect(bo.page.locator("[data-player=first] bdi")).to_have_text(name)
        expect(bo.page).to_have_title(re.compile(re.escape(name)))
        expect(bo.page.locator("#chat-lines img, #players b, #headline b")).to_have_count(0)
        bo.page.reload()
    ana.pick("Change your name")
    ana.page.fill("#name-form input", "Ana")
    ana.press("Save")
    bo.sees("#headline", "Ana to move")


def test_chat_can_be_muted_and_a_refused_line_is_not_lost(visit):
    ana, bo = befriend(visit)
    bo.press("Mute")
    ana.say("rude")
    ana.sees("#chat-lines", "rude")
    ana.play("4")
    bo.sees_plies(1)
    assert "rude" not in bo.page.content()
    first_game = bo.page.url
    bo.go(link_to(seat_two(visit.server)[1]))
    bo.press("Mute")
    bo.go(first_game)
    bo.press("Unmute")
    bo.sees("#chat-lines", "rude")
    bo.say("x" * 501)
    bo.sees("#notice", "A message has at most 500 characters, not 501.")
    expect(bo.page.locator("#chat-text")).to_have_value("x" * 501)


@pytest.mark.parametrize("mark", [{"isComposing": True}, {"keyCode": 229}])
def test_enter_in_an_input_method_sends_nothing(visit, mark):
    ana, _ = befriend(visit)
    goes_on = ana.page.locator("#chat-text").evaluate(
        "(field, marks) => marks.map(mark => field.dispatchEvent("
        "  new KeyboardEvent('keydown', {key: 'Enter', cancelable: true, ...mark})))",
        [mark, {}],
    )
    assert goes_on == [False, True]
