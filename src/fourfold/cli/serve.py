"""`fourfold serve`"""

import gc
import ipaddress
import re
from typing import Annotated

import typer

from fourfold.cli.terminal.output import say
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.server import limits
from fourfold.server.settings import Settings

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar="FOURFOLD_DATABASE",
        help="FILE.db, sqlite:///FILE or postgresql://... By default, a file in your data folder.",
    ),
]


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 opens it to your network.")
    ] = Settings.host,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free port.")
    ] = Settings.port,
    database: DatabaseOption = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe X-Forwarded-For from this proxy or network."),
    ] = None,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Let the pages of this other site open sockets."),
    ] = None,
    crowd: Annotated[
        int,
        typer.Option(
            min=1, max=limits.LARGEST_CROWD, help="How many people may share one address."
        ),
    ] = Settings.crowd,
    workers: Annotated[
        int,
        typer.Option(
            min=1,
            max=limits.MOST_WORKERS,
            help="The most processes that play the computer's moves.",
        ),
    ] = Settings.workers,
    keep_games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=limits.LONGEST_KEEPING,
            metavar="DAYS",
            help="Delete finished games after so many days. By default they are kept for good.",
        ),
    ] = None,
    chat: Annotated[bool, typer.Option(help="Let opponents write to each other.")] = True,
    strangers: Annotated[
        bool, typer.Option(help="Let people find each other without a code.")
    ] = True,
    sign_up: Annotated[bool, typer.Option(help="Let guests take a name and a password.")] = True,
    player: Annotated[str, typer.Option(hidden=True)] = Settings.player,
) -> None:
    """Run the site."""
    from fourfold.server.web.listening import greeting, listen

    settings = Settings(
        host=host,
        port=port,
        database=database,
        proxies=tuple(map(_read_proxy, proxy or ())),
        origins=tuple(map(_read_origin, origin or ())),
        crowd=crowd,
        workers=workers,
        keep_days=keep_games,
        chat=chat,
        strangers=strangers,
        sign_up=sign_up,
        player=player,
    )
    with listen(host, port) as listener:
        gc.disable()  # these imports make many objects and no garbage
        try:
            from fourfold.server import run
            from fourfold.server.storage.address import read_address
            from fourfold.server.storage.lock import locked
        finally:
            gc.enable()

        with locked(read_address(database)):
            run.serve(settings, listener, ready=lambda: say(greeting(listener)))


def _read_proxy(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text.strip(), strict=False))
    except ValueError:
        raise FourfoldError(
            f"--proxy {quoted(text)} is not an address or network, such as 127.0.0.1 or 10.0.0.0/8"
        ) from None


def _read_origin(text: str) -> str:
    found = re.match(r"https?://[^/\s]+", text.strip().lower())
    if not found:
        raise FourfoldError(f"--origin {quoted(text)} is not a site, such as https://example.org")
    return found[0]
