"""The site's scripts, styles and pictures."""

import os
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.staticfiles import StaticFiles

STATIC = Path(__file__).parent / "static"

# Not left to `mimetypes`, which on Windows may call a script text/plain; browsers refuse that.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_IMPORT = re.compile(r'^import [^"]*"(\.[^"]+)";', re.MULTILINE)


class Files(StaticFiles):
    def file_response(self, full_path: str | os.PathLike[str], *args: Any, **kw: Any) -> Response:
        response = super().file_response(full_path, *args, **kw)
        # Checked at every visit, so that a page never mixes scripts from two versions.
        response.headers["Cache-Control"] = "no-cache"
        if known := _TYPES.get(Path(full_path).suffix):
            response.headers["Content-Type"] = known
        return response


@cache
def modules_of(script: str) -> list[str]:
    """All that a script imports, so that a page can ask for them at once, not level by level."""
    found = [script]
    for module in found:
        for target in _IMPORT.findall((STATIC / "js" / module).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
            if imported not in found:
                found.append(imported)
    return found[1:]
