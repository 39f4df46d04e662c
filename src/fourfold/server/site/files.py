"""The site's scripts, styles and pictures."""

import hashlib
import os
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from fourfold.language import ENGLISH, languages
from fourfold.language.scripts import translated_script

STATIC = Path(__file__).parent / "static"

# Not left to `mimetypes`, which on Windows may call a script text/plain; browsers refuse that.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)";', re.MULTILINE)


class Files(StaticFiles):
    """Files that a browser must check at every visit."""

    def file_response(self, full_path: str | os.PathLike[str], *args: Any, **kw: Any) -> Response:
        response = super().file_response(full_path, *args, **kw)
        response.headers["Cache-Control"] = "no-cache"
        if known := _TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = known
        return response


class VersionedFiles(Files):
    """Under the present `version()`, a browser may keep them for good.

    Any other version gets the present files too: a page that was opened before an upgrade may
    still ask for a script. Under VERSION.CODE, the scripts come in that language.
    """

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        asked, _, language = scope["path_params"]["version"].partition(".")
        if language in languages() and isinstance(response, FileResponse) and path.endswith(".js"):
            script = await run_in_threadpool(_script_in, language, Path(response.path))
            response = Response(
                script, headers={"Cache-Control": "no-cache"}, media_type=_TYPES[".js"]
            )
        if asked == version():
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


@cache
def version() -> str:
    """It changes with any of the files, so a page never mixes scripts from two releases."""
    digest = hashlib.sha256()
    for file in sorted(STATIC.rglob("*.*")):
        digest.update(file.relative_to(STATIC).as_posix().encode() + file.read_bytes())
    for language in languages().values():
        digest.update(language.file.read_bytes() if language.file else b"")
    return digest.hexdigest()[:10]


def scripts_version(language: str) -> str:
    """The folder that has the present scripts in this language."""
    return version() if language == ENGLISH else f"{version()}.{language}"


@cache
def _script_in(language: str, file: Path) -> str:
    script = file.read_text(encoding="utf-8")
    return script if language == ENGLISH else translated_script(script, language)


@cache
def modules_of(script: str, *later: str) -> list[str]:
    """All that a script imports, so that a page can ask for them at once, not level by level.

    `later` are those that it imports only on demand, where this page is sure to.
    """
    found = [script, *later]
    for module in found:
        for target in _IMPORT.findall((STATIC / "js" / module).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if imported not in found:
                found.append(imported)
    return found[1:]
