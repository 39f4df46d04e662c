"""Fills a template with what every page needs."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from fourfold.engine.verdict import CHANCE_NODES
from fourfold.language import Text, joined, languages, sentence, t, tc, tn
from fourfold.puzzles.lessons import LESSONS
from fourfold.rules.options import LINES, MAX_BITS, SIDES, Choice, Option, Size
from fourfold.server import limits
from fourfold.server.settings import Settings
from fourfold.server.site.files import modules_of, scripts_version, version
from fourfold.server.web.context import part_of
from fourfold.server.web.language import VARY, for_reader, readers_language
from fourfold.variants import variant_classes

SECTIONS = {
    "": tc("a part of the site, in a narrow bar", "Play"),
    "people": tc("a part of the site, in a narrow bar", "People"),
    "puzzles": tc("a part of the site, in a narrow bar", "Puzzles"),
    "analysis": tc("a part of the site, in a narrow bar", "Analysis"),
    "rules": tc("a part of the site, in a narrow bar", "Learn"),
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
        return [Select(t("Width"), sides, width), Select(t("Height"), sides, height)]
    return [Select(option.label, {str(line): str(line) for line in LINES}, option.default)]


def option_in_words(option: Option) -> str:
    """What an option allows, for the page of a game's rules."""
    if isinstance(option, Choice):
        *most, last = labels = list(option.values.values())
        choices = t("{most}, or {last}", most=joined(most, ", "), last=last)
        choices = choices.worded(", or ".join(labels).lower())
        return sentence(t("{option}: {choice}", option=option.label, choice=choices))
    if not isinstance(option, Size):
        return t(
            "{option}: {least} to {most}.", option=option.label, least=LINES[0], most=LINES[-1]
        )
    sides = t(
        "Board size: width {least} to {most}, height {least} to {most}.",
        least=SIDES[0],
        most=SIDES[-1],
    )
    narrower = (
        t("A board {width} wide is at most {height} high.", width=width, height=height)
        for width in SIDES
        if (height := MAX_BITS // width - 1) < SIDES[-1]
    )
    return joined([sides, *narrower])


def _translated(value: object) -> object:
    """All that a template prints comes through here."""
    return for_reader(value) if isinstance(value, Text) else value


def _linked(text: str, address: str) -> Markup:
    """Makes a link of the words in square brackets."""
    words = escape(for_reader(text))
    return words.replace("]", Markup("</a>")).replace("[", Markup('<a href="{}">').format(address))


def _date(day: date) -> str:
    from babel.dates import format_date  # slow to import

    return format_date(day, locale=readers_language().replace("-", "_"))


def _choices_in_words() -> dict[str, str]:
    """A phrase for each choice that a game's full name can hold, by "game,option=value"."""
    return {
        f"{game.name},{option.name}={value}": for_reader(option.describe(value))
        for game in variant_classes()
        for option in game.options
        if isinstance(option, Choice)
        for value in option.values
        if value != option.default
    }


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    finalize=_translated,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(linked=_linked, date=_date)
_templates.globals.update(
    modules_of=modules_of,
    selects_for=selects_for,
    option_in_words=option_in_words,
    languages=languages,
    t=t,
    tn=tn,
    tc=tc,
    joined=joined,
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
        scripts=f"{root}static/{scripts_version(readers_language())}/js",
        language=readers_language(),
        section=path.removeprefix("/").partition("/")[0],
        reach=request.app.state.listener.reach(request.url.hostname or "", client),
        settings=part_of(request, Settings),
        games=variant_classes(),
        choices=_choices_in_words(),
        **values,
    )
    return HTMLResponse(text, status, headers={"Cache-Control": "no-cache"} | VARY)
