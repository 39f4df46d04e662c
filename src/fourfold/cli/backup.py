"""`fourfold backup`"""

from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.serve import DatabaseOption
from fourfold.cli.terminal.options import JsonOption
from fourfold.cli.terminal.output import say, say_json
from fourfold.rules.errors import FourfoldError


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy.")],
    database: DatabaseOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Copy the site's SQLite database, even while it runs."""
    from fourfold.server.storage.address import read_address
    from fourfold.server.storage.backup import back_up

    if file.is_dir():
        raise FourfoldError(f"{file} is a folder; name a file, such as {file / 'backup.db'}")
    if file.exists() and not force:
        raise FourfoldError(f"{file} exists; give another name, or --force to replace it")
    rooms = back_up(read_address(database), file)
    if as_json:
        say_json({"file": str(file), "rooms": rooms})
    else:
        say(f"Copied {counted(rooms)} to {file}")
        say("To put it back, stop the server and give this file to: fourfold restore")


def counted(rooms: int) -> str:
    return f"{rooms:,} {'room' if rooms == 1 else 'rooms'}"
