"""The pages, their files, and the routes that only pages need."""

from fastapi import FastAPI

from fourfold.server.site import (
    findings,
    home_screen,
    language_menu,
    lesson,
    pages,
    paper,
    previews,
    profile_pages,
    puzzles,
    sharing,
    solved,
    tournament,
)
from fourfold.server.site.address import ServerAddress
from fourfold.server.site.files import STATIC, Files, VersionedFiles
from fourfold.server.site.missing import handle_missing_pages


def install(app: FastAPI, *, host: str, port: int) -> None:
    """Add the site to an app that listens on this address."""
    app.state.listener = ServerAddress(host, port)
    handle_missing_pages(app)
    app.mount("/static/{version}", VersionedFiles(directory=STATIC))
    app.mount("/study", Files(directory=findings.STUDY))
    for module in (
        previews,
        home_screen,
        language_menu,
        pages,
        profile_pages,
        paper,
        sharing,
        puzzles,
        lesson,
        findings,
        solved,
        tournament,
    ):
        app.include_router(module.router)
