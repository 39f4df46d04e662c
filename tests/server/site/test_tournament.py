"""Tournaments on the site."""

import re

from playwright.sync_api import expect

from fourfold.server.tournaments import limits
from tests.server.site.visitor import PHONE, call


def join(visitor, name, code=None):
    if code:
        visitor.press("Enter a code")
        visitor.page.fill("#join-code", code)
    visitor.page.fill("#join-dialog [name=player]", name)
    visitor.press("Join")


def organised(visit, names, **choices):
    """The organiser's page, and the entries."""
    made = call(visit.server, "tournaments", {"rules": "standard", "games": 1} | choices)
    entries = [
        call(visit.server, "tournaments/join", {"code": made["code"], "name": n}) for n in names
    ]
    return visit(link_of(made)), made, entries


def link_of(entry):
    return f"/tournament/{entry['tournament']}#secret={entry['secret']}"


def test_a_whole_tournament_with_a_projector_and_phones(visit):
    teacher = visit("/people?rules=standard")
    teacher.press("New tournament")
    teacher.page.fill("#tournament-form [name=title]", "Class <5b>")
    teacher.click("#tournament-form summary")
    teacher.page.select_option("#tournament-form [name=games]", "1")
    teacher.page.select_option("#tournament-form [name=rounds]", "2")
    assert (
        teacher.page.locator("#tournament-form [name=rounds] option").count()
        == 1 + limits.SWISS_ROUNDS
    )
    assert teacher.page.get_attribute("[name=title]", "maxlength") == str(limits.TITLE_LENGTH)
    assert teacher.accessibility_faults() == []
    teacher.press("Get a code")
    teacher.follow("Projector")
    expect(teacher.page.locator(".screen .qr path")).to_be_attached()
    code = teacher.page.inner_text("#code")

    phones = {"Ann": visit(f"/join/{code}", **PHONE)} | {n: visit(**PHONE) for n in ("Bo", "=1+1")}
    phones["Ann"].sees("#join-about", "Class <5b>: Swiss")
    for name, phone in phones.items():
        join(phone, name, None if name == "Ann" else code.lower())
        phone.sees("#detail", f"You are in, {name}.")
    teacher.sees("#headline", "3 entrants")

    for number in (1, 2):
        teacher.press(f"Start round {number}")
        teacher.sees("#headline", f"Round {number} of 2")
        expect(teacher.page.locator("#boards li[data-plies='0']")).to_be_visible()
        first, second = (
            phones.pop(name) for name in teacher.page.locator("#boards bdi").all_inner_texts()
        )
        (idle,) = phones.values()
        first.sees("#headline", "Your turn")
        first.play("1")
        expect(teacher.page.locator("#boards li[data-plies='1'] svg")).to_be_visible()
        second.play("2")
        if number == 1:
            idle.sees("#detail", "You have a bye")
            assert teacher.accessibility_faults() == idle.accessibility_faults() == []
            assert not idle.overflows()
            idle.follow("Watch all boards")
            expect(idle.page.locator("#boards li[data-plies='2']")).to_be_visible()
            assert first.page.locator("#actions > *").all_inner_texts() == [
                "Tournament",
                "Offer draw",
                "Resign",
            ]
        names = teacher.page.locator("#boards bdi").all_inner_texts()
        phones |= dict(zip(names, (first, second), strict=True))
        second.resign()
        first.sees("#matter", "will open by itself" if number == 1 else "The tournament is over")

    teacher.sees("#headline", "Final standings")
    expect(teacher.page.locator("#standings")).to_be_visible()
    assert sum(map(int, teacher.page.locator("#standings .points").all_inner_texts())) == 4
    first.follow("Standings")
    first.sees("#standings .yours", "You")
    first.sees("main", "Ties are broken by Buchholz")
    first.click(first.page.get_by_role("link", name="Cross table", exact=True))
    first.sees("#cross", "=1+1")
    assert first.accessibility_faults() == []
    assert not first.overflows()


def test_the_organiser_mends_things_and_a_new_phone_gets_the_seat_back(visit):
    organiser, made, (ann, _) = organised(visit, ["Ann", "Bo"], rounds=2)
    organiser.sees("#problem", "2 entrants cannot play 2 rounds")
    organiser.press("Settings")
    organiser.page.select_option("#settings-dialog [name=rounds]", "1")
    organiser.page.uncheck("#settings-dialog [name=chat]")
    organiser.press("Save")
    expect(organiser.page.locator("#problem")).to_be_hidden()
    old = visit(link_of(ann), **PHONE)
    organiser.press("Start round 1")
    old.sees("#players", "Bo")
    expect(old.page.locator("#chat")).to_be_hidden()
    organiser.press("Pause")
    old.sees("#headline", "Paused")
    old.follow("Tournament") if old.page.locator("#actions").is_visible() else old.pick(
        "Tournament"
    )
    old.sees("#detail", "Your game is under way")
    organiser.press("Resume")

    organiser.press("Edit Ann")
    organiser.press("Give their seat back")
    organiser.sees("#code", made["code"])
    new = visit("/people", **PHONE)
    join(new, "ann", made["code"])
    new.sees("#players", "Bo")
    old.sees("#notice", "given to another device")

    organiser.click(organiser.page.get_by_role("button", name=re.compile("^Result")))
    organiser.page.get_by_label("Ann wins").check()
    assert organiser.accessibility_faults() == []
    organiser.press("Save the result")
    organiser.sees("#detail", "Ann wins the tournament")
    new.sees("#headline", "This game was stopped")


def test_a_daily_entrant_finds_all_their_games(visit):
    choices = {"format": "round-robin", "clock": {"days": 1}}
    organiser, _, (ann, *_) = organised(visit, ["Ann", "Bo", "Cy"], **choices)
    entrant = visit(link_of(ann), **PHONE)
    organiser.press("Start round 1")
    expect(entrant.page.locator("#matches").get_by_role("link", name="Play")).to_have_count(2)
    entrant.press("Your games")
    expect(entrant.page.locator("#games-list li")).to_have_count(2)


def test_a_named_profile_lists_a_rated_one_and_has_its_seat_on_a_second_device(visit):
    login = {"name": "Marta", "password": "correct horse"}
    laptop = visit("/people")
    assert laptop.page.request.post(f"{laptop.url}/api/profiles", data=login).ok
    laptop.go("/people")
    laptop.press("New tournament")
    laptop.click("#tournament-form summary")
    for choice in ("listed", "rated"):
        laptop.page.check(f"#tournament-form [name={choice}]")
    laptop.press("Get a code")
    laptop.follow("Play in it too")
    expect(laptop.page.locator("#join-dialog [name=player]")).to_have_value("Marta")
    laptop.press("Join")
    laptop.sees("#detail", "You are in, Marta.")
    phone = visit("/people", **PHONE)
    assert phone.page.request.post(f"{phone.url}/api/sign-in", data=login).ok
    phone.follow("Rated · 1 entrant")
    phone.sees("#detail", "You are in, Marta.")


def test_with_storage_blocked_an_entrant_is_still_taken_from_game_to_game(visit):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    organiser, made, (bo,) = organised(visit, ["Bo"], games=2)
    ann = visit(f"/join/{made['code']}", prepare=lambda page: page.add_init_script(block))
    join(ann, "Ann")
    ann.sees("#detail", "You are in, Ann.")
    organiser.press("Start round 1")
    ann.sees("#players", "Bo")
    earlier = ann.page.url
    seat = call(visit.server, f"tournaments/{made['tournament']}", secret=bo["secret"])["seat"]
    call(
        visit.server, f"rooms/{seat['room']}/commands", {"id": "1", "type": "resign"}, bo["secret"]
    )
    ann.press("Go now")
    expect(ann.page).not_to_have_url(earlier)
    ann.resign()
    ann.follow("Standings")
    ann.sees("#standings .yours", "Ann")
