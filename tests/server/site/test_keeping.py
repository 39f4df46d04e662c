"""Records, links to positions, and what a bad address does."""

from playwright.sync_api import expect

from fourfold import Game, Outcome, Player, read_record
from tests.server.site.visitor import befriend


def paste(visitor, text):
    visitor.awaits_turn()
    visitor.pick("Open a game")
    visitor.page.fill("#open-form textarea", text)
    visitor.press("Open")


def test_a_downloaded_game_opens_with_its_players_and_its_ending(visit):
    ana, bo = befriend(visit, moves="4 4", names=("Ана", 'Bo "B"'))
    bo.resign()
    ana.sees("#headline", "You win")
    with ana.page.expect_download() as download:
        ana.pick("Download the game")
    record = read_record(download.value.path())
    assert (record.tags["First"], record.tags["Second"]) == ("Ана", 'Bo "B"')
    assert record.outcome == Outcome(Player.FIRST, "resignation")

    reader = visit()
    reader.awaits_turn()
    reader.pick("Open a game")
    utf16 = download.value.path().read_text("utf-8").replace("\n", "\r\n").encode("utf-16")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": utf16}
    reader.page.set_input_files("#open-dialog[open] #open-file", file)
    reader.sees("#open-kind", "Read as a record")
    reader.press("Open")
    for _ in ("opened", "reloaded"):
        reader.sees("#headline", "Ана")
        reader.sees("#detail", "resigned.")
        reader.page.reload()


def test_a_file_with_a_bad_game_lists_the_good_ones_and_the_fault(visit):
    visitor = visit()
    visitor.awaits_turn()
    visitor.pick("Open a game")
    visitor.page.fill("#open-text", '[Rules "anti"]\n4 4 *\n\n[Rules "qubic"]\n1a1 {a corner} *\n')
    visitor.sees("#open-list .warning", "Line 2")
    visitor.sees("#open-about", "Qubic")
    visitor.press("Open")
    visitor.sees("#comment", "a corner")
    assert visitor.discs() == {"1a1": "first"}


def test_pasted_moves_keep_their_history_and_so_does_a_link(visit):
    visitor = visit()
    paste(visitor, "1. 1 2 2. pop 1 P2 3. a b 4. p1")
    visitor.sees_plies(7)
    visitor.pick("Link to this position")
    friend = visit(visitor.page.input_value("#share-dialog[open] input"))
    friend.play("p2")
    friend.sees("#status", "DrawThe same position came up three times.")
    friend.press("Undo")
    friend.sees_plies(7)


def test_a_bad_move_in_pasted_text_is_named_and_the_text_stays(visit):
    visitor = visit()
    paste(visitor, "4 4 9")
    visitor.sees("#open-dialog .problem", 'move 3, "9"')
    expect(visitor.page.locator("#open-form textarea")).to_have_value("4 4 9")


def test_how_to_play_leads_back_to_the_game_on_a_shared_device(visit):
    visitor = visit("/?rules=anti&mode=device")
    visitor.play("4", "3")
    visitor.sees_plies(2)
    visitor.pick("How to play")
    visitor.follow("Back to your game")
    visitor.sees_plies(2)
    assert visitor.moves() == ["4", "3"]


def test_a_game_from_a_position_carries_it_everywhere(visit):
    start = "7/7/7/7/7/yy1r3 y"
    visitor = visit(f"/?start={start}")
    visitor.sees(".player[data-player=second]", "You")
    visitor.play("p1")
    visitor.sees_plies(2)
    game = Game("pop-out", visitor.moves(), start=start)
    visitor.press("Start")
    visitor.sees_plies(0)
    assert visitor.discs() == {"a1": "second", "b1": "second", "d1": "first"}
    with visitor.page.expect_download() as download:
        visitor.pick("Download the game")
    assert read_record(download.value.path()).game.position == game.position
    visitor.press("Back to game")
    visitor.sees_plies(2)
    discs = visitor.discs()
    visitor.go(visitor.shared_link("Link to this position"))
    visitor.sees_plies(2)
    assert visitor.discs() == discs
    visitor.press("Undo")
    visitor.sees_plies(1)
    assert visitor.discs() == {"b1": "second", "d1": "first"}


def test_a_friend_is_invited_from_a_position_and_told_so(visit):
    host = visit("/?start=7/7/7/7/7/yy1r3 r&moves=4&opponent=friend")
    host.press("Get a code")
    host.sees("#invitation", "From a set position")
    guest = visit(host.page.input_value("#invitation input"))
    guest.sees("#join-about", "From a set position")
    guest.press("Join")
    guest.sees("#matter", "call the game off")
    guest.play("p2")
    host.sees_plies(1)
    assert host.discs() == {"a1": "second", "d1": "first", "d2": "first"}


def test_the_tabs_icon_outlasts_a_change_of_address(visit):
    visitor = visit()
    visitor.play("4")
    visitor.sees_plies(2)
    icon = visitor.page.eval_on_selector("link[rel=icon]", "link => link.href")
    assert visitor.page.request.get(icon).ok


def test_a_bad_address_says_why_and_leaves_a_board_to_play_on(visit):
    visitor = visit()
    causes = {"/?moves=4 p4": "not yours", "/?rules=chess": "no game", "/room/nothing": "room"}
    for path, cause in causes.items():
        visitor.go(path)
        visitor.sees("#notice", cause)
        visitor.awaits_turn()
