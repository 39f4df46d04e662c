"""Profiles, ratings and pairing on the page."""

from playwright.sync_api import expect

from tests.server.members import PASSWORD, Browser, beat, member
from tests.server.people import new_id
from tests.server.site.visitor import PHONE


def signed_in(visit, name, path="/", **options):
    visitor = visit("/profile", **options)
    visitor.page.fill("#sign-in-form [name=name]", name)
    visitor.page.fill("#sign-in-form [name=password]", PASSWORD)
    visitor.press("Sign in")
    visitor.sees("#own-name", name)
    visitor.go(path)
    return visitor


def test_a_guests_games_outlive_local_storage(visit):
    visitor = visit()
    visitor.play("4")
    visitor.sees_plies(2)
    visitor.page.evaluate("localStorage.clear()")
    visitor.go("/people")
    visitor.press("Your games")
    visitor.click("#games-list a")
    visitor.play("3")
    visitor.sees_plies(4)


def test_a_daily_game_offers_a_name_and_goes_on_from_another_device(visit):
    name = f"Ann {new_id()[:6]}"
    ann = visit(**PHONE)
    ann.awaits_turn()
    ann.press("Play a friend")
    ann.page.select_option("#friend-form [name=clock]", '{"days":1}')
    ann.press("Get a code")
    bo = visit(ann.page.input_value("#invitation input"))
    bo.press("Join")
    ann.play("4")
    ann.follow("Take a name")
    ann.page.fill("#sign-up-form [name=name]", name)
    ann.page.fill("#sign-up-form [name=password]", "short")
    ann.press("Take this name")
    ann.sees("#sign-up-form .problem", "at least 8 characters")
    assert ann.accessibility_faults() == []
    ann.page.fill("#sign-up-form [name=password]", PASSWORD)
    ann.press("Take this name")
    ann.sees("#own-name", name)
    assert (ann.accessibility_faults(), ann.overflows()) == ([], False)
    bo.sees(".player[data-player=first]", name)
    bo.play("4")
    bo.say("Your move")

    laptop = signed_in(visit, name, "/rules")
    laptop.click("#your-games")
    laptop.sees("#games-list", "New message")
    laptop.click("#games-list a")
    laptop.play("3")
    bo.sees_plies(3)
    ann.press("Start a holiday")
    bo.sees(".player[data-player=first]", "On holiday")
    ann.press("Sign out everywhere")
    laptop.sees("#notice", "Sign in first")
    expect(ann.page.locator("#sign-in-form")).to_be_visible()
    ann.click("#your-games")
    expect(ann.page.locator("#no-games")).to_be_visible()


def test_a_move_in_a_daily_game_leads_to_the_next(visit):
    ann, bo = member(visit.server), Browser(visit.server)
    rooms = [bo.join(ann.create(clock={"days": days}).code).room for days in (1, 3)]
    visitor = signed_in(visit, ann.name, f"/room/{rooms[0]}")
    visitor.play("4")
    visitor.follow("Next game")
    expect(visitor.page).to_have_url(f"{visitor.url}/room/{rooms[1]}")
    visitor.sees("#headline", "Your turn")


def test_quick_pairing_lets_one_play_the_computer_and_then_rates_the_game(visit):
    ann, bo = (signed_in(visit, member(visit.server).name, "/people", **PHONE) for _ in "ab")
    ann.sees("#quick-count", "Nobody is waiting")
    assert ann.accessibility_faults() == []
    ann.press("Find an opponent")
    ann.follow("Play the computer meanwhile")
    ann.sees("#seeking-note", "Looking for an opponent")
    ann.play("4")
    bo.sees("#quick-count", "1 player is waiting, 1 for this game and pace.")
    bo.press("Find an opponent")
    for visitor in (ann, bo):
        visitor.sees(".player[data-player=first]", "1500?")
    first, second = (ann, bo) if "Your turn" in ann.page.inner_text("#headline") else (bo, ann)
    first.play("4")
    second.play("4")
    first.sees_plies(2)
    expect(first.page.get_by_role("button", name="Take back")).to_have_count(0)
    first.resign()
    second.sees(".player[data-player=second]", "1662? +162")


def test_a_profiles_page_shows_its_ratings_and_takes_a_challenge_and_a_block(visit):
    ann, bo = member(visit.server), member(visit.server)
    beat(ann, bo, rated=True)
    ann.rating(1)
    visitor = signed_in(visit, bo.name, f"/profile/{ann.name}", **PHONE)
    visitor.sees("#ratings", "1662?")
    visitor.sees("#rating-range", "lowest 1500, highest 1662")
    visitor.sees("#rated-games", "Won")
    assert (visitor.accessibility_faults(), visitor.overflows()) == ([], False)
    visitor.press("Challenge")
    visitor.press("Send the challenge")
    visitor.sees("#invitation", f"You have challenged {ann.name}")
    hers = signed_in(visit, ann.name, "/people")
    hers.sees("#challenges", "This challenge is for you")
    hers.press("Decline")
    visitor.sees("#headline", "Your challenge was declined")
    hers.go(f"/profile/{bo.name}")
    hers.press("Block or report")
    hers.press("Confirm")
    hers.sees("#notice", "You have blocked")
    hers.go("/profile")
    hers.sees("#blocked", bo.name)
    for path in ("/leaderboard", "/privacy"):
        visitor.go(path)
        assert (visitor.accessibility_faults(), visitor.overflows()) == ([], False)
