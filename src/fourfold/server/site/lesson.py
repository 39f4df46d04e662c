"""The lesson page. Its chapters are fixed, so the page is sent them whole."""

from fastapi import APIRouter, Request, Response

from fourfold.language import t
from fourfold.puzzles.lessons import LESSONS
from fourfold.server.site import puzzle_messages as view
from fourfold.server.site.missing import MissingPageError, variant_named
from fourfold.server.site.templating import page

router = APIRouter(include_in_schema=False)


@router.get("/lesson")
def lesson_page(request: Request, rules: str = "pop-out") -> Response:
    variant = variant_named(rules)
    if variant.full_name not in LESSONS:
        raise MissingPageError(t("there is no lesson on {rules}", rules=variant.full_name))
    chapters = [
        view.LessonChapter(
            title=chapter.title,
            moves=chapter.moves.split(),
            tasks=[
                view.LessonTask(
                    ask=task.ask, move=task.move, reply=task.reply.split(), hint=task.hint
                )
                for task in chapter.tasks
            ],
            headline=chapter.headline,
            moral=chapter.moral,
            shows_threats=chapter.shows_threats,
        )
        for chapter in LESSONS[variant.full_name]
    ]
    lesson = view.Lesson(rules=variant.full_name, chapters=chapters)
    return page(request, "lesson.html", variant=variant, lesson=lesson)
