"""Records, links to positions, and what a bad address does."""

from playwright.sync_api import expect

from fourfold import Outcome, Player, read_record
from tests.server.site.visitor import befriend


def paste(visitor, text):
    visitor.awaits_turn()
    visitor.press("Open a game")
    visitor.page.fill("#open-form textarea", text)
    visitor.press("Open")


def test_a_downloaded_game_opens_with_its_players_and_its_ending(visit):
    ana, bo = befriend(visit, names=("Ана", 'Bo "B"'))
    ana.play("4")
    bo.sees_plies(1)
    bo.press("Resign")
    bo.page.click("#confirm-yes")
    ana.sees("#headline", "You win")
    with ana.page.expect_download() as download:
        ana.press("Download the game")
    record = read_record(download.value.path())
    assert (record.tags["First"], record.tags["Second"]) == ("Ана", 'Bo "B"')
    assert record.outcome == Outcome(Player.FIRST, "resignation")

    reader = visit()
    reader.awaits_turn()
    reader.press("Open a game")
    utf16 = download.value.path().read_text("utf-8").replace("\n", "\r\n").encode("utf-16")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": utf16}
    reader.page.set_input_files("#open-dialog[open] #open-file", file)
    for _ in ("opened", "reloaded"):
        reader.sees("#headline", "Ана")
        reader.sees("#detail", "by resignation")
        reader.page.reload()


def test_a_file_with_a_bad_game_lists_the_good_ones_and_the_fault(visit):
    visitor = visit()
    paste(visitor, '[Rules "anti"]\n4 4 *\n\n[Rules "qubic"]\n1a1 {a corner} *\n')
    visitor.sees("#open-list .warning", "Line 2")
    visitor.page.click("#open-list button")
    visitor.sees("#comment", "a corner")
    assert visitor.discs() == {"1a1": "first"}


def test_pasted_moves_keep_their_history_and_so_does_a_link(visit):
    visitor = visit()
    paste(visitor, "1. 1 2 2. pop 1 P2 3. a b 4. p1")
    visitor.sees_plies(7)
    visitor.press("Link to this position")
    friend = visit(visitor.page.input_value("#share-dialog[open] input"))
    friend.play("p2")
    friend.sees("#status", "Drawby repetition")
    friend.press("Undo")
    friend.sees_plies(7)


def test_a_bad_move_in_pasted_text_is_named_and_the_text_stays(visit):
    visitor = visit()
    paste(visitor, "4 4 9")
    visitor.sees("#open-dialog .problem", 'move 3, "9"')
    expect(visitor.page.locator("#open-form textarea")).to_have_value("4 4 9")


def test_a_bad_address_says_why_and_leaves_a_board_to_play_on(visit):
    visitor = visit()
    causes = {"/?moves=4 p4": "not yours", "/?rules=chess": "no game", "/room/nothing": "room"}
    for path, cause in causes.items():
        visitor.go(path)
        visitor.sees("#notice", cause)
        visitor.awaits_turn()
