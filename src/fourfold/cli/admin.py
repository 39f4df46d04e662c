"""`fourfold admin`"""

from typing import Annotated

import typer

from fourfold.cli.serve import DatabaseOption
from fourfold.cli.terminal.output import say

Who = Annotated[
    str, typer.Argument(metavar="WHO", help="A profile's name, or a number from a report: '#12'.")
]

app = typer.Typer(no_args_is_help=True, help="Look after a site's players, even while it runs.")


@app.command()
def reports(database: DatabaseOption = None) -> None:
    """List what players have reported."""
    _order(database, "reports")


@app.command()
def dismiss(
    number: Annotated[int, typer.Argument(min=1, max=1 << 53)], database: DatabaseOption = None
) -> None:
    """Delete a report that you have dealt with."""
    _order(database, "dismiss", str(number))


@app.command()
def challenges(database: DatabaseOption = None) -> None:
    """List the open challenges, with their hosts."""
    _order(database, "challenges")


@app.command()
def close(
    room: Annotated[str, typer.Argument(help="A link, a code, or a challenge's id.")],
    database: DatabaseOption = None,
) -> None:
    """Call off a game or a tournament, or take down an invitation or a challenge."""
    _order(database, "close", room)


@app.command()
def rename(who: Who, name: str, database: DatabaseOption = None) -> None:
    """Give a profile another name, in its games too."""
    _order(database, "rename", who, name)


@app.command()
def silence(who: Who, database: DatabaseOption = None) -> None:
    """Stop someone from chatting. They can still play."""
    _order(database, "silence", who)


@app.command()
def unsilence(who: Who, database: DatabaseOption = None) -> None:
    """Let someone chat again."""
    _order(database, "unsilence", who)


@app.command()
def ban(who: Who, database: DatabaseOption = None) -> None:
    """End someone's games, and refuse them any more."""
    _order(database, "ban", who)


@app.command()
def unban(who: Who, database: DatabaseOption = None) -> None:
    """Let someone play again."""
    _order(database, "unban", who)


@app.command()
def reset(who: Who, database: DatabaseOption = None) -> None:
    """Give a profile a new password, print it, and end its sign-ins."""
    _order(database, "reset", who)


@app.command()
def erase(who: Who, database: DatabaseOption = None) -> None:
    """Delete a profile for good. Opponents keep their games, without the name."""
    _order(database, "erase", who)


@app.command()
def log(database: DatabaseOption = None) -> None:
    """List what these commands have done."""
    _order(database, "log")


def _order(database: str | None, verb: str, target: str = "", value: str = "") -> None:
    from fourfold.server.administer import administer
    from fourfold.server.moderation.admin import Order
    from fourfold.server.storage.address import read_address

    say(administer(read_address(database), Order(verb, target, value)))
