"""Fills a template with what every page needs."""

from dataclasses import dataclass
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from fourfold.puzzles.lessons import LESSONS
from fourfold.rules.options import LINES, SIDES, Choice, Option, Size
from fourfold.server.site.files import modules_of, version
from fourfold.variants import variant_classes

SECTIONS = {"": "Play", "puzzles": "Puzzles", "analysis": "Analysis", "rules": "Learn"}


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


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    modules_of=modules_of, selects_for=selects_for, sections=SECTIONS, lessons=LESSONS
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
        games=variant_classes(),
        **values,
    )
    return HTMLResponse(text, status, headers={"Cache-Control": "no-cache"})
