"""Sheets to print."""

from typing import Literal

from fastapi import APIRouter, Response

from fourfold.notation import read_rules
from fourfold.server.web.language import VARY, readers_language

router = APIRouter(tags=["site"])


@router.get(
    "/sheet.pdf", response_class=Response, responses={200: {"content": {"application/pdf": {}}}}
)
def sheet(
    rules: str = "pop-out", start: str = "", paper: Literal["a4", "letter"] = "a4"
) -> Response:
    from fourfold.render import sheet_pdf  # ReportLab would slow the server's start

    variant = read_rules(rules)
    return Response(
        sheet_pdf(variant.full_name, paper=paper, start=start or None, language=readers_language()),
        media_type="application/pdf",
        headers={"Content-Disposition": f'inline; filename="{variant.name}.pdf"'} | VARY,
    )
