"""`fourfold restore`"""

from pathlib import Path
from typing import Annotated

import typer

from fourfold.cli.backup import counted
from fourfold.cli.serve import DatabaseOption
from fourfold.cli.terminal.options import JsonOption
from fourfold.cli.terminal.output import say, say_json


def restore(
    file: Annotated[Path, typer.Argument(help="A copy from: fourfold backup")],
    database: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Put a backup in the place of the site's database, which is kept under another name."""
    from fourfold.server.storage import backup
    from fourfold.server.storage.address import read_address, shown

    url = read_address(database)
    rooms, replaced = backup.restore(file, url)
    if as_json:
        say_json({"file": shown(url), "rooms": rooms, "replaced": replaced and str(replaced)})
    else:
        say(f"Restored {counted(rooms)} to {shown(url)}")
        if replaced:
            say(f"The database that was there is now {replaced}")
