"""The site's scripts, styles and pictures."""

import hashlib
import os
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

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
    still ask for a script.
    """

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if scope["path_params"]["version"] == version():
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response


@cache
def version() -> str:
    """It changes with any of the files, so a page never mixes scripts from two releases."""
    digest = hashlib.sha256()
    for file in sorted(STATIC.rglob("*.*")):
        digest.update(file.relative_to(STATIC).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]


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
