"""The study "What popping changes", as the lab wrote it into the `study` folder."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from fourfold.server.site.templating import page

STUDY = Path(__file__).parent / "study"

router = APIRouter(include_in_schema=False)


@router.get("/what-popping-changes")
def study(request: Request) -> Response:
    text = (STUDY / "study.html").read_text(encoding="utf-8")
    # On a phone the tables scroll, and the keyboard must be able to scroll them too.
    return page(
        request, "study.html", study=Markup(text.replace("<table>", '<table tabindex="0">'))
    )
