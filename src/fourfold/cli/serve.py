"""`fourfold serve`"""

import gc
from typing import Annotated

import typer

from fourfold.cli.terminal import hosting
from fourfold.cli.terminal.output import say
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
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The site's address, for links in mail.")
    ] = None,
    smtp: Annotated[
        str | None,
        typer.Option(metavar="URL", envvar="FOURFOLD_SMTP", help="The server that sends mail."),
    ] = None,
    mail_from: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Whom mail comes from.")
    ] = None,
    replies: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Take mailed moves here, as in lmtp://127.0.0.1:2424"),
    ] = None,
    push: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Send Web Push. Its services get this contact."),
    ] = None,
    push_service: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Also send push to this service."),
    ] = None,
    player: Annotated[str, typer.Option(hidden=True)] = Settings.player,
) -> None:
    """Run the site."""
    from fourfold.server.web.listening import greeting, listen

    settings = Settings(
        host=host,
        port=port,
        database=database,
        proxies=tuple(map(hosting.read_proxy, proxy or ())),
        origins=tuple(map(hosting.read_origin, origin or ())),
        crowd=crowd,
        workers=workers,
        keep_days=keep_games,
        chat=chat,
        strangers=strangers,
        sign_up=sign_up,
        public_url=hosting.read_public_url(public_url) if public_url else None,
        mail=hosting.read_mail(smtp, mail_from, replies, public_url),
        push=hosting.read_push_contact(push) if push else None,
        push_services=tuple(hosting.read_origin(s, "--push-service") for s in push_service or ()),
        player=player,
    )
    with listen(host, port) as listener:
        gc.disable()  # these imports make many objects and no garbage
        try:
            from fourfold.server import run
            from fourfold.server.storage.address import read_address
            from fourfold.server.storage.lock import locked
        finally:
            gc.freeze()  # or the next collection would look at them all
            gc.enable()

        with locked(read_address(database)):
            run.serve(settings, listener, ready=lambda: say(greeting(listener)))
