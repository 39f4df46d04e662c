"""The lesson page. Its chapters are fixed, so the page is sent them whole."""

from fastapi import APIRouter, Request, Response

from fourfold.notation import read_rules
from fourfold.puzzles.lessons import LESSONS
from fourfold.rules.errors import RulesError
from fourfold.server.messages import puzzles as view
from fourfold.server.site.templating import missing, page

router = APIRouter(include_in_schema=False)


@router.get("/lesson")
def lesson_page(request: Request, rules: str = "pop-out") -> Response:
    try:
        variant = read_rules(rules)
    except RulesError as error:
        return missing(request, f"{error}.")
    if variant.full_name not in LESSONS:
        return missing(request, f"there is no lesson on {variant.full_name}.")
    chapters = [
        view.LessonChapter(
            title=chapter.title,
            moves=chapter.moves.split(),
            tasks=[
                view.LessonTask(ask=t.ask, move=t.move, reply=t.reply.split(), hint=t.hint)
                for t in chapter.tasks
            ],
            headline=chapter.headline,
            moral=chapter.moral,
            shows_threats=chapter.shows_threats,
        )
        for chapter in LESSONS[variant.full_name]
    ]
    lesson = view.Lesson(rules=variant.full_name, chapters=chapters)
    return page(request, "lesson.html", variant=variant, lesson=lesson)
