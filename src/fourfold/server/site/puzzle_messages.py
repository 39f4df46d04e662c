"""Puzzles and lessons. Their positions come from /api/position."""

from pydantic import BaseModel, Field

from fourfold.puzzles.puzzle import Goal, Merit
from fourfold.rules import Player
from fourfold.server.web.language import Words


class ListedPuzzle(BaseModel):
    number: int
    grade: str
    goal: Goal


class PuzzleList(BaseModel):
    rules: str
    daily: int = Field(description="The number of the day's puzzle")
    puzzles: list[ListedPuzzle]


class Puzzle(ListedPuzzle):
    rules: str
    moves: list[str]
    solver: Player
    length: int = Field(description="The winner's own moves; in a defence, after a wrong move")
    horizon: int = Field(description="How many moves of one side were searched")
    difficulty: float
    title: Words
    task: Words


class PuzzleAttempt(BaseModel):
    merit: Merit
    solved: bool
    reply: list[str] = Field(description="The plies that answer the move, or that refute it")
    headline: Words
    explanation: Words


class PuzzleAnswer(BaseModel):
    moves: list[str] = Field(description="Both sides' plies to the end")
    explanation: Words


class LessonTask(BaseModel):
    ask: Words
    move: str
    reply: list[str]
    hint: Words = Field(description="Said after any other move")


class LessonChapter(BaseModel):
    title: Words
    moves: list[str]
    tasks: list[LessonTask]
    headline: Words
    moral: Words
    shows_threats: bool


class Lesson(BaseModel):
    rules: str
    chapters: list[LessonChapter]
