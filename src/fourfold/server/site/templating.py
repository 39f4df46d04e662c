"""Fills a template with what every page needs."""

from dataclasses import dataclass
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fourfold.engine.verdict import CHANCE_NODES
from fourfold.puzzles.lessons import LESSONS
from fourfold.rules.options import LINES, MAX_BITS, SIDES, Choice, Option, Size
from fourfold.server import limits
from fourfold.server.settings import Settings
from fourfold.server.site.files import modules_of, version
from fourfold.server.web.context import part_of
from fourfold.variants import variant_classes

SECTIONS = {
    "": "Play",
    "people": "People",
    "puzzles": "Puzzles",
    "analysis": "Analysis",
    "rules": "Learn",
}


@dataclass(frozen=True)
class Select:
    label: str
    choices: dict[str, str]
    default: str


def selects_for(option: Option) -> list[Select]:
    """The drop-down lists that set an option. A size takes two."""
    if isinstance(option, Choice):
        return [Select(option.label, option.values, option.default)]
    if isinstance(option, Size):
        sides = {str(side): str(side) for side in SIDES}
        width, height = option.default.split("x")
        return [Select("Width", sides, width), Select("Height", sides, height)]
    return [Select(option.label, {str(line): str(line) for line in LINES}, option.default)]


def tallest_boards(option: Option) -> dict[int, int]:
    """The greatest height of each width that can't have the greatest of all."""
    heights = {width: MAX_BITS // width - 1 for width in SIDES if isinstance(option, Size)}
    return {width: height for width, height in heights.items() if height < SIDES[-1]}


def _choices_in_words() -> dict[str, str]:
    """A phrase for each choice that a game's full name can hold, by "game,option=value"."""
    return {
        f"{game.name},{option.name}={value}": option.describe(value)
        for game in variant_classes()
        for option in game.options
        if isinstance(option, Choice)
        for value in option.values
        if value != option.default
    }


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    modules_of=modules_of,
    selects_for=selects_for,
    tallest_boards=tallest_boards,
    sections=SECTIONS,
    lessons=LESSONS,
    limits=limits,
    chance_nodes=CHANCE_NODES,
)


def page(request: Request, template: str, status: int = 200, **values: object) -> HTMLResponse:
    """Links are relative to `root`, so the site works under any path behind a proxy."""
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    client = request.client.host if request.client else ""
    root = "../" * (path.count("/") - 1) or "./"
    text = _templates.get_template(template).render(
        root=root,
        static=f"{root}static/{version()}",
        section=path.removeprefix("/").partition("/")[0],
        reach=request.app.state.listener.reach(request.url.hostname or "", client),
        settings=part_of(request, Settings),
        games=variant_classes(),
        choices=_choices_in_words(),
        **values,
    )
    return HTMLResponse(text, status, headers={"Cache-Control": "no-cache"})
