"""`fourfold puzzles`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from fourfold.cli.terminal.board import print_board
from fourfold.cli.terminal.options import (
    JsonOption,
    LanguageOption,
    RulesArgument,
    SeedOption,
    is_file_name,
)
from fourfold.cli.terminal.output import say, say_json, tell, write_file
from fourfold.notation import read_rules
from fourfold.puzzles import GRADES, Collection, read_collection, shipped, shipped_games, wording
from fourfold.puzzles.collection import Recipe
from fourfold.puzzles.puzzle import Goal
from fourfold.rules.errors import FourfoldError

NOT_PROVEN = 1
MOST_PRINTED = 600

app = typer.Typer(no_args_is_help=True, help="Show, print, mine and prove puzzles.")

_SOURCE_HELP = "A game, such as pop-out; or a file from: fourfold puzzles mine"
SourceArgument = Annotated[str, typer.Argument(metavar="RULES", help=_SOURCE_HELP)]
SourcesArgument = Annotated[
    list[str] | None, typer.Argument(metavar="RULES", help=f"{_SOURCE_HELP}. By default, all.")
]


@app.command("list")
def list_(sources: SourcesArgument = None, as_json: JsonOption = False) -> None:
    """Count the puzzles of each game."""
    rows = [_summary(_open(source)) for source in sources or shipped_games()]
    if as_json:
        say_json(rows)
        return
    table = [list(rows[0]), *([str(value) for value in row.values()] for row in rows)]
    for rules, *counts in table:
        say(f"{rules:<14}" + "".join(f"{count:>9}" for count in counts))


@app.command()
def show(
    source: SourceArgument = "pop-out",
    number: Annotated[int | None, typer.Argument(help="By default, today's.")] = None,
    answer: Annotated[bool, typer.Option("--answer", help="Give the answer too.")] = False,
    attempt: Annotated[
        str | None,
        typer.Option("--try", metavar="MOVES", help="Judge the last of both sides' moves so far."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Draw a puzzle, judge a move, or give the answer."""
    collection = _open(source)
    number = collection.daily(date.today()) if number is None else number
    puzzle, grade = collection.puzzle(number), collection.grades[number]
    game, words = puzzle.game(), [wording.task(puzzle)]
    facts = {"rules": puzzle.rules, "number": number, "moves": list(game.moves)}
    facts |= {"goal": puzzle.goal, "length": puzzle.length, "horizon": puzzle.horizon}
    facts |= {"grade": grade, "difficulty": puzzle.difficulty}
    if attempt is not None:
        judged = puzzle.attempt(attempt)
        game, (merit, _, reply) = judged.game, judged.judgement
        words = [". ".join(wording.response(puzzle, judged))]
        words += [f"Play goes on: {' '.join(reply)}"] if reply else []
        facts |= {"merit": merit, "reply": reply, "solved": judged.solved}
    if answer:
        words += [f"Answer: {wording.written_answer(puzzle)}", wording.conclusion(puzzle)]
        facts |= {"answer": puzzle.answer()}
    if as_json:
        say_json(facts)
    else:
        say(f"{game.variant.title} puzzle {number} ({grade}): {wording.title(puzzle)}")
        print_board(game)
        say("\n".join(words))


@app.command()
def sheet(
    source: SourceArgument = "pop-out",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.pdf", help="By default, NAME-puzzles.pdf."),
    ] = None,
    grade: Annotated[str | None, typer.Option(metavar="|".join(GRADES))] = None,
    count: Annotated[int, typer.Option(min=1, max=MOST_PRINTED, help="Six fill a page.")] = 6,
    start: Annotated[int, typer.Option(help="The number to start from.")] = 1,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    title: Annotated[str, typer.Option(help="A heading of your own.")] = "",
    answers: Annotated[bool, typer.Option(help="Leave them out for a class's copies.")] = True,
    language: LanguageOption = "en",
) -> None:
    """Make printable pages of puzzles, with the answers overleaf."""
    collection = _open(source)
    numbers = collection.following(start, count, grade)
    if not numbers:
        raise FourfoldError("there is no puzzle of that grade")

    from fourfold.render.puzzle_sheet import puzzle_sheet_pdf

    pdf = puzzle_sheet_pdf(
        collection, numbers, paper=paper, title=title, answers=answers, language=language
    )
    write_file(output or Path(f"{read_rules(collection.rules).name}-puzzles.pdf"), pdf)
    if len(numbers) < count:
        tell(f"There are only {len(numbers)} such puzzles.")


@app.command()
def mine(
    rules: RulesArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="By default, NAME.jsonl."),
    ] = None,
    seed: SeedOption = None,
    count: Annotated[int | None, typer.Option(help="How many to find.")] = None,
    shortest: Annotated[int | None, typer.Option(help="The shortest win, in own moves.")] = None,
    longest: Annotated[int | None, typer.Option(help="The longest win.")] = None,
    horizon: Annotated[int | None, typer.Option(help="The deepest search.")] = None,
    defences: Annotated[int | None, typer.Option(help="How many are defences.")] = None,
    chained: Annotated[
        int | None, typer.Option(help="How many more defences, against chains of threats.")
    ] = None,
    themed: Annotated[
        int | None, typer.Option(help="How many at least need a pop, a power or a cleared row.")
    ] = None,
) -> None:
    """Find puzzles in seeded self-play. With no options, it rebuilds a game's own."""
    variant = read_rules(rules)
    output = output or Path(f"{variant.name}.jsonl")
    if not output.absolute().parent.is_dir() or output.is_dir():
        raise FourfoldError(f"{output} can't be written: name a file in a folder that exists")
    recipe = shipped(variant.name).recipe if variant.name in shipped_games() else Recipe()
    recipe = recipe.changed(
        seed=seed,
        count=count,
        shortest=shortest,
        longest=longest,
        horizon=horizon,
        defences=defences,
        themed=themed,
        chained=chained,
    )

    from fourfold.puzzles import mining

    with _progress(f"Mining {variant.full_name}", recipe.total) as advance:
        collection = mining.mine(variant.full_name, recipe, lambda _: advance())
    write_file(output, str(collection).encode())


@app.command()
def prove(
    sources: SourcesArgument = None,
    sample: Annotated[
        int | None, typer.Option(min=1, help="Only so many of each game, chosen at random.")
    ] = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search puzzles again, with every answer and refutation. Exits with 1 if any is wrong."""
    collections = [_open(source) for source in sources or shipped_games()]

    from fourfold.puzzles.mining import faults

    reports = []
    for collection in collections:
        numbers, wrong = collection.numbers(), dict[int, str]()
        if sample is not None and sample < len(numbers):
            numbers = sorted(Random(seed).sample(numbers, sample))
        with _progress(f"Proving {collection.rules}", len(numbers)) as advance:
            for number, fault in faults(collection, numbers):
                wrong |= {number: fault} if fault else {}
                advance()
        proven = len(numbers) - len(wrong)
        reports.append({"rules": collection.rules, "proven": proven, "faults": wrong})
        if not as_json:
            say(f"{collection.rules}: {proven} of {len(numbers)} proven")
            for number, fault in wrong.items():
                say(f"  puzzle {number}: {fault}")
    if as_json:
        say_json(reports)
    if any(report["faults"] for report in reports):
        raise typer.Exit(NOT_PROVEN)


def _open(source: str) -> Collection:
    return read_collection(Path(source).expanduser()) if is_file_name(source) else shipped(source)


def _summary(collection: Collection) -> dict[str, str | int]:
    goals = Counter(puzzle.goal for puzzle in collection.puzzles)
    return {
        "rules": collection.rules,
        "puzzles": len(collection.puzzles),
        "wins": goals[Goal.WIN],
        "longest": max((p.length for p in collection.puzzles if p.goal is Goal.WIN), default=0),
        "defences": goals[Goal.DEFEND],
        "themed": sum(bool(puzzle.theme) for puzzle in collection.puzzles),
    }


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(escape(label), total=total)
        yield lambda: bar.advance(task)
