"""Writing a file whole or not at all, so that a failure, a kill or a full disk loses nothing."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

UNFINISHED = ".fourfold-*.part"  # only a kill leaves one behind
_FULL = (errno.EFBIG, errno.ENOSPC, errno.EDQUOT)  # a failed write names no file


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream whose bytes take the file's place if the block ends well."""
    name = os.fspath(target)
    try:
        with _replacing(name) as stream:
            yield stream
    except OSError as error:
        if error.filename is None and error.errno in _FULL:
            error.filename = name
        raise


@contextmanager
def _replacing(name: str) -> Iterator[BinaryIO]:
    if os.path.exists(name) and not os.path.isfile(name):  # a pipe or a device; a folder is refused
        with open(name, "wb") as stream:
            yield stream
        return
    if os.path.exists(name) and not os.access(name, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    path = Path(os.path.realpath(name))
    unfinished = path.with_name(UNFINISHED.replace("*", secrets.token_hex(4)))
    try:
        with unfinished.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    except OSError as error:
        if error.filename == str(unfinished):
            error.filename = name
        raise
    finally:
        if unfinished.exists():
            unfinished.unlink()
