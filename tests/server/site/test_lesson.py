from playwright.sync_api import expect

from fourfold.puzzles.lessons import LESSONS, TURNED_PARITY, WINNING_POP
from tests.server.site.visitor import PHONE

CHAPTERS = LESSONS["pop-out"]


def test_a_learner_makes_every_move_from_the_learn_page_to_the_puzzles(visit):
    visitor = visit("/rules", **PHONE)
    visitor.follow("lesson")
    for chapter in CHAPTERS:
        visitor.sees("#headline", chapter.title)
        for task in chapter.tasks:
            visitor.sees("#words", task.ask)
            visitor.play(task.move)
        visitor.sees("#words", chapter.moral)
        assert not visitor.overflows()
        if chapter is not CHAPTERS[-1]:
            visitor.press("Next")
    expect(visitor.page.locator("#chapters .done")).to_have_count(5)
    assert visitor.accessibility_faults() == []
    visitor.follow("On to puzzles")
    visitor.sees("#puzzle-name", "Today's puzzle")


def test_a_wrong_move_gets_a_hint_and_the_lesson_resumes_where_it_was_left(visit):
    visitor, [task] = visit("/lesson"), WINNING_POP.tasks
    visitor.type("1")
    visitor.sees("#words", task.hint)
    expect(visitor.page.locator("#retry")).to_be_focused()
    visitor.page.keyboard.press("Enter")
    visitor.sees("#words", task.ask)
    visitor.press("Show me")
    visitor.sees("#detail", "Red wins. Red has four in a row.")
    visitor.go("/rules/pop-out")
    visitor.follow("lesson")
    visitor.sees("#headline", CHAPTERS[1].title)


def test_the_threats_turn_from_even_to_odd_before_the_learners_eyes(visit):
    visitor = visit("/lesson#5", color_scheme="dark")
    marks = visitor.page.locator(".notes [data-on]:has(.threat.first)")
    visitor.sees("#threat-list", "Red would make a line at column 3, row 4 (even)")
    expect(marks).to_have_attribute("data-on", "c4")
    assert visitor.accessibility_faults() == []
    visitor.play(TURNED_PARITY.tasks[0].move)
    visitor.sees("#threat-list", "Red would make a line at column 7, row 3 (odd)")
    expect(marks).to_have_attribute("data-on", "g3")


def test_only_a_game_with_a_lesson_offers_one(visit):
    visitor = visit("/rules/standard")
    expect(visitor.page.get_by_role("link", name="lesson")).to_have_count(0)
    visitor.go("/lesson?rules=standard")
    visitor.sees("main", "There is no lesson on standard")
