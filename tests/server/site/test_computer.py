"""Playing the computer."""

import pytest
from playwright.sync_api import expect

from fourfold import Game
from tests.server.forked import ForkedServer
from tests.server.live import eventually
from tests.server.site.visitor import call, roughly

WARMING = ('"warming":false', '"warming":true')


@pytest.fixture(scope="module")
def gates(tmp_path_factory):
    return tmp_path_factory.mktemp("gates")


@pytest.fixture(scope="module")
def server(tmp_path_factory, gates):
    database, environment = gates / "games.db", {"STAND_IN_GATES": str(gates)}
    with ForkedServer(database, engine=False, environment=environment) as live:
        yield live


@pytest.fixture
def hold(gates):
    """`hold("choose")` stalls that job of the computer's, and gives a function that frees it."""

    def stall(job):
        (gates / job).touch()
        return (gates / job).unlink

    yield stall
    for job in ("warm", "choose"):
        (gates / job).unlink(missing_ok=True)


def test_a_whole_game_against_the_engine(visit, tmp_path):
    with ForkedServer(tmp_path / "games.db") as server:
        visitor = visit(url=server.url)
        visitor.click("#computer-settings [value=hard]")
        game = Game("pop-out")
        while not game.outcome:
            visitor.play(game.legal_moves()[0])
            waiting = f"#board[aria-busy=false]:not([data-plies='{len(game.moves)}'])"
            visitor.page.wait_for_selector(f"{waiting}[data-playable=true], .status.over")
            game = Game("pop-out", visitor.moves())
        visitor.sees("#headline", "Computer wins")
        visitor.press("New game")
        visitor.sees_plies(0)


def test_a_visit_makes_no_room_and_a_reload_resumes_the_game(visit):
    posts = []

    def note_posts(page):
        page.on("request", lambda asked: asked.method == "POST" and posts.append(asked.url))

    visitor = visit(prepare=note_posts)
    visitor.awaits_turn()
    assert posts == []
    visitor.play("4")
    visitor.sees_plies(2)
    before = visitor.discs()
    visitor.page.reload()
    visitor.sees_plies(2)
    assert visitor.discs() == before
    visitor.play("p4")
    visitor.sees_plies(4)


def test_both_moves_are_announced_when_the_computer_answers_at_once(visit):
    visitor = visit()
    visitor.play("4")
    visitor.sees_plies(2)
    said = visitor.announcements()
    reply = f"Yellow dropped in column {visitor.moves()[1]}."
    assert said.index("Red dropped in column 4.") < said.index(reply)
    assert said[-1].startswith("Your turn.")
    expect(visitor.page.locator("[aria-live]")).to_have_count(1)


def test_your_own_move_shows_before_the_server_answers_and_leaves_if_it_refuses(visit):
    visitor = visit()
    held = []
    visitor.page.route("**/api/rooms", lambda route: held.append(route))
    visitor.play("4")
    expect(visitor.page.locator("[data-cell=d1]")).to_be_visible()
    eventually(lambda: visitor.page.title() and held)
    held[0].fulfill(status=429, json={"error": "too-fast", "reason": "Too many rooms."})
    visitor.sees("#notice", "Too many rooms.")
    expect(visitor.page.locator("[data-cell]")).to_have_count(0)
    visitor.awaits_turn()


def test_the_page_says_that_hard_searches_less_deeply_while_warming(visit):
    def say_warming(page):
        def connect(socket):
            upstream = socket.connect_to_server()
            upstream.on_message(lambda text: socket.send(text.replace(*WARMING)))

        page.route_web_socket("**/socket", connect)

    visitor = visit(prepare=say_warming)
    visitor.play("4")
    visitor.sees_plies(2)
    expect(visitor.page.locator("#matter")).to_be_hidden()
    visitor.pick("Hard")
    visitor.press("Close")
    visitor.sees("#matter", "Hard and Best search less deeply")


@pytest.mark.parametrize("way", ["Undo", "New game", "another game"])
def test_a_late_move_is_dropped(visit, hold, way):
    visitor = visit()
    visitor.play("1")
    visitor.sees_plies(2)
    free = hold("choose")
    visitor.play("7")
    visitor.sees("#headline", "The computer is thinking")
    if way == "another game":
        visitor.pick("Change game")
        visitor.click("[name=game][value=standard]")
        visitor.press("Play")
    else:
        (visitor.press if way == "Undo" else visitor.pick)(way)
    kept = 2 if way == "Undo" else 0
    visitor.sees_plies(kept)
    free()
    visitor.play("4")
    visitor.sees_plies(kept + 2)
    assert visitor.moves()[kept] == "4"


@roughly
def test_side_and_strength_change_and_the_room_stays(visit):
    visitor = visit()
    visitor.awaits_turn()
    visitor.click("#computer-settings [value=second]")
    visitor.sees_plies(1)
    visitor.play("4")
    visitor.sees_plies(3)
    visitor.sees(".player[data-player=first]", "Medium")
    opening, address = visitor.moves(), visitor.page.url
    visitor.press("Menu")
    visitor.click("#menu-settings [value=easy]")
    room = f"rooms/{address.split('/')[-1]}"
    eventually(lambda: call(visit.server, room)["first"]["computer"] == "easy")
    visitor.page.reload()
    visitor.sees(".player[data-player=first]", "Easy")
    assert (visitor.moves(), visitor.page.url) == (opening, address)
    visitor.go("/")
    expect(visitor.page.locator("#computer-settings [value=easy]")).to_be_checked()


def test_the_last_choice_wins_over_a_reply_that_comes_meanwhile(visit, hold):
    visitor, held = visit(), []
    visitor.awaits_turn()
    free = hold("choose")
    visitor.click("#computer-settings [value=second]")
    visitor.sees("#headline", "The computer is thinking")
    visitor.page.route("**/api/position?*", lambda route: held.append(route))
    visitor.click("#computer-settings [value=first]")
    visitor.click("#computer-settings [value=hard]")
    free()
    visitor.sees_plies(1)
    held[0].continue_()
    visitor.sees_plies(0)
    visitor.play("4")
    visitor.sees(".player[data-player=second]", "Hard")
    visitor.sees(".player[data-player=first]", "You")


def test_the_menu_sets_game_size_and_rule_and_refuses_what_does_not_fit(visit):
    visitor = visit()
    visitor.awaits_turn()
    visitor.click("#rules-button")
    options = visitor.page.locator("[data-game=pop-out]")
    options.get_by_label("Width").select_option("12")
    options.get_by_label("Height").select_option("12")
    visitor.sees("#rules-dialog .problem", "at most 9 high")
    options.get_by_label("Height").select_option("9")
    options.locator("[data-option=double-four] select").select_option("popper")
    visitor.press("Play")
    chosen = "pop-out,size=12x9,double-four=popper"
    expect(visitor.page.locator("#board")).to_have_attribute("data-rules", chosen)
    visitor.sees("#game-options", "12\u00d79 · if a pop gives both a line the popper wins")
    visitor.click("#rules-button")
    expect(options.get_by_label("Width")).to_have_value("12")
    visitor.page.keyboard.press("Escape")
    visitor.page.go_back()
    expect(visitor.page.locator("#board")).to_have_attribute("data-rules", "pop-out")


@pytest.mark.parametrize("warned", [True, False])
def test_a_pop_that_loses_on_the_spot_can_be_warned_of(visit, warned):
    visitor = visit("/?moves=2 3 3 4 4 1 1 2 2 1")
    visitor.awaits_turn()
    visitor.press("Menu")
    visitor.page.set_checked("#menu-dialog[open] #warn", warned)
    visitor.press("Close")
    for _ in ("at first", "after Undo"):
        visitor.play("p2")
        if warned:
            visitor.sees("#notice:visible", "loses on the spot")
            visitor.sees_plies(10)
            visitor.play("p2")
        visitor.sees("#headline", "Computer wins")
        visitor.pick("Undo")


def test_a_script_that_does_not_load_is_told_of_and_a_reload_finds_the_game(visit):
    visitor = visit(prepare=lambda page: page.route("**/room-game.js", lambda r: r.abort()))
    visitor.play("4")
    visitor.sees("#notice", "Check your connection, and reload.")
    expect(visitor.page.locator("[data-cell]")).to_have_count(0)
    visitor.page.unroute("**/room-game.js")
    visitor.page.reload()
    visitor.play("4")
    visitor.sees_plies(2)


def test_a_press_on_your_own_bottom_disc_is_not_taken_for_a_drop(visit):
    visitor = visit("/?mode=device&moves=4 3")
    visitor.awaits_turn()
    disc = visitor.page.locator("[data-cell=d1]").bounding_box()
    visitor.page.mouse.click(disc["x"] + disc["width"] / 2, disc["y"] + disc["height"] / 2)
    visitor.sees("#notice", "press Pop under it")
    visitor.play("p4")
    visitor.sees_plies(3)
    assert visitor.moves() == ["4", "3", "p4"]


def test_the_first_screen_says_what_a_pop_is_and_offers_only_ways_to_start(visit):
    visitor = visit()
    visitor.sees("#detail", "pop one of yours out of the bottom")
    offered = visitor.page.locator(".panel .button:not(.steps *):visible")
    ways = ["Play a friend", "Enter a code", "Share this device", "Play anyone"]
    expect(offered).to_have_text(ways, use_inner_text=True)
    visitor.play("4")
    expect(offered).to_have_text(["Undo", "Hint", "Resign"])
    visitor.sees_plies(2)
    visitor.resign()
    expect(offered).to_have_text(["Review", "Rematch", "New game"])
    visitor.press("Rematch")
    visitor.sees_plies(1)
    expect(visitor.page.locator("#computer-settings [value=second]")).to_be_checked()


def test_resigning_asks_first(visit):
    visitor = visit()
    visitor.play("4")
    visitor.sees_plies(2)
    visitor.press("Resign")
    visitor.press("Keep playing")
    visitor.sees("#headline", "Your turn")
    visitor.resign()
    visitor.sees("#status", "Computer winsRed resigned.")


def test_a_browser_that_blocks_storage_can_play_and_is_told(visit):
    def block(page):
        page.add_init_script(
            "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
        )

    visitor = visit(prepare=block)
    visitor.play("4")
    visitor.sees("#notice", "won't be remembered")
    visitor.play("p4")
    visitor.sees_plies(4)
