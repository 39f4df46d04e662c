"""The puzzles page and its routes. Every answer is looked up: nothing here searches."""

import re
from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from fourfold import FourfoldError
from fourfold.language import sentence, t
from fourfold.puzzles import Collection, shipped, shipped_games, wording
from fourfold.server.refusals import RefusedError
from fourfold.server.site import puzzle_messages as view
from fourfold.server.site.missing import MissingPageError
from fourfold.server.site.templating import page
from fourfold.server.web.language import VARY, readers_language

router = APIRouter(tags=["puzzles"])

MOST_PRINTED = 24
Played = Annotated[str, Query(description="Both sides' plies from the puzzle's position")]


@router.get("/puzzles", include_in_schema=False)
@router.get("/puzzles/{rules}", include_in_schema=False)
def daily_page(request: Request) -> Response:
    return _page(request, request.path_params.get("rules", "pop-out"), None)


@router.get("/puzzles/{rules}/{number}", include_in_schema=False)
def puzzle_page(request: Request, rules: str, number: str) -> Response:
    if not re.fullmatch("[0-9]{1,9}", number):
        raise MissingPageError(t("there is no such puzzle"))
    return _page(request, rules, int(number))


@router.get("/api/puzzles/{rules}")
def list_puzzles(
    rules: str,
    day: Annotated[date | None, Query(description="By default, the server's today")] = None,
) -> view.PuzzleList:
    collection = _collection(rules)
    return view.PuzzleList(
        rules=collection.rules,
        daily=collection.daily(day or date.today()),
        puzzles=[
            view.ListedPuzzle(number=number, grade=grade, goal=collection.puzzle(number).goal)
            for number, grade in collection.grades.items()
        ],
    )


@router.get("/api/puzzles/{rules}/{number}")
def get_puzzle(rules: str, number: int) -> view.Puzzle:
    collection = _collection(rules, number)
    puzzle = collection.puzzle(number)
    return view.Puzzle(
        number=number,
        grade=collection.grades[number],
        goal=puzzle.goal,
        rules=puzzle.rules,
        moves=puzzle.moves.split(),
        solver=puzzle.solver,
        length=puzzle.length,
        horizon=puzzle.horizon,
        difficulty=puzzle.difficulty,
        title=wording.title(puzzle),
        task=wording.task(puzzle),
    )


@router.get("/api/puzzles/{rules}/{number}/attempt")
def attempt_puzzle(rules: str, number: int, moves: Played) -> view.PuzzleAttempt:
    """Judges the last of the moves."""
    puzzle = _collection(rules, number).puzzle(number)
    attempt = puzzle.attempt(moves)
    headline, explanation = wording.response(puzzle, attempt)
    return view.PuzzleAttempt(
        merit=attempt.judgement.merit,
        solved=attempt.solved,
        reply=list(attempt.judgement.reply),
        headline=headline,
        explanation=explanation,
    )


@router.get("/api/puzzles/{rules}/{number}/answer")
def answer_puzzle(rules: str, number: int, moves: Played = "") -> view.PuzzleAnswer:
    """The rest of the answer."""
    puzzle = _collection(rules, number).puzzle(number)
    rest = puzzle.answer(puzzle.step_after(moves))
    return view.PuzzleAnswer(moves=rest, explanation=wording.conclusion(puzzle))


@router.get(
    "/puzzles.pdf", response_class=Response, responses={200: {"content": {"application/pdf": {}}}}
)
def puzzle_sheet(
    rules: str = "pop-out",
    grade: Literal["easy", "medium", "hard", ""] = "",
    start: Annotated[int, Query(description="The number to start from")] = 1,
    count: Annotated[int, Query(ge=1, le=MOST_PRINTED)] = 6,
    paper: Literal["a4", "letter"] = "a4",
    answers: Annotated[bool, Query(description="Whether they are printed overleaf")] = True,
) -> Response:
    from fourfold.render.puzzle_sheet import puzzle_sheet_pdf  # ReportLab would slow the start

    collection = _collection(rules, start)
    numbers = collection.following(start, count, grade)
    return Response(
        puzzle_sheet_pdf(
            collection, numbers, paper=paper, answers=answers, language=readers_language()
        ),
        media_type="application/pdf",
        headers={"Content-Disposition": f'inline; filename="{collection.rules}-puzzles.pdf"'}
        | VARY,
    )


def _collection(rules: str, number: int | None = None) -> Collection:
    try:
        collection = shipped(rules)
        if number is not None:
            collection.puzzle(number)
    except FourfoldError as error:
        raise RefusedError("unknown-puzzle", sentence(str(error))) from None
    return collection


def _page(request: Request, rules: str, number: int | None) -> Response:
    try:
        collection = _collection(rules, number)
    except RefusedError as refusal:
        raise MissingPageError(refusal.reason) from None
    return page(
        request, "puzzles.html", rules=collection.rules, number=number, offered=shipped_games()
    )
