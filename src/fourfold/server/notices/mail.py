"""Writes a notice as mail, and hands it to the host's SMTP server."""

import asyncio
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from html import escape
from urllib.parse import unquote, urlsplit

from fourfold.diagram import Picture, as_text
from fourfold.language import t, translate
from fourfold.server import limits
from fourfold.server.notices.wording import Letter
from fourfold.server.settings import MailSettings

# Each mail begins with it, so a reply that repeats the mail unquoted can be cut there.
BANNER = "--- Fourfold ---"

_BOARD_PIXELS = (640, 560)
# Long lines stay whole: folded, an address in List-Unsubscribe would be encoded past use.
_POLICY = SMTP.clone(max_line_length=998, cte_type="7bit")


class Mailer:
    def __init__(self, settings: MailSettings, site: str) -> None:
        self.takes_replies = settings.replies is not None
        self._server, self._site = urlsplit(settings.smtp), site
        self._local, _, self._domain = settings.sender.rpartition("@")

    async def send(
        self, letter: Letter, to: str, *, serial: str, unsubscribe: str = "", reply: str = ""
    ) -> None:
        """`serial` is the same at each try, so that a mail program can drop a repeat."""
        import aiosmtplib

        message = await asyncio.to_thread(self._write, letter, to, serial, unsubscribe, reply)
        server = self._server
        await aiosmtplib.send(
            message.as_bytes(),  # given the object, the library would fold its headers
            sender=f"{self._local}@{self._domain}",
            recipients=[to],
            hostname=server.hostname,
            port=server.port,
            username=server.username and unquote(server.username),
            password=server.password and unquote(server.password),
            use_tls=server.scheme == "smtps",
            start_tls=server.scheme == "smtp" and bool(server.password),  # never sent in the clear
            timeout=limits.NOTICE_WAIT,
        )

    def _write(
        self, letter: Letter, to: str, serial: str, unsubscribe: str, reply: str
    ) -> EmailMessage:
        message = EmailMessage(_POLICY)
        message["From"] = Address("Fourfold", self._local, self._domain)
        message["To"], message["Subject"] = to, letter.title
        message["Date"], message["Message-ID"] = formatdate(), f"<{serial}@{self._domain}>"
        message["Auto-Submitted"] = "auto-generated"
        message["Content-Language"] = letter.language
        if reply:
            message["Reply-To"] = Address("Fourfold", f"{self._local}+{reply}", self._domain)
        links = {letter.action: self._site + letter.path}
        if unsubscribe:
            stop = f"{self._site}unsubscribe/{unsubscribe}"
            links[translate(t("Stop this mail"), letter.language)] = stop
            message["List-Unsubscribe"] = f"<{stop}>"
            message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
        board = [as_text(Picture.of(letter.game, letter.language))] if letter.game else []
        listed = [f"{label}: {link}" for label, link in links.items()]
        message.set_content("\n\n".join([BANNER, *letter.lines, *board, *letter.help, *listed]))
        if letter.game:
            _add_picture(message, letter, links, f"board.{serial}@{self._domain}")
        return message


def _add_picture(message: EmailMessage, letter: Letter, links: dict[str, str], name: str) -> None:
    """The same in HTML, with the board as a picture: few mail programs keep text's columns."""
    from fourfold.render.png import position_png

    assert letter.game
    status = translate(letter.game.status(), letter.language)
    paragraphs = [
        *map(escape, [BANNER, *letter.lines]),
        f'<img src="cid:{name}" width="320" alt="{escape(status)}">',
        *map(escape, letter.help),
        *(f'<a href="{escape(link)}">{escape(label)}</a>' for label, link in links.items()),
    ]
    message.add_alternative("\n".join(f"<p>{each}</p>" for each in paragraphs), subtype="html")
    *_, page = message.iter_parts()
    assert isinstance(page, EmailMessage)
    page.add_related(
        position_png(letter.game, _BOARD_PIXELS, letter.language), "image", "png", cid=f"<{name}>"
    )
