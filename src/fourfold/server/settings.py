"""What a host can choose."""

from dataclasses import dataclass, field

from fourfold.server import limits


@dataclass(frozen=True)
class MailSettings:
    smtp: str = field(repr=False)  # a URL, perhaps with a password
    sender: str
    replies: str | None = None  # where to listen: lmtp://HOST:PORT or smtp://HOST:PORT


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    database: str | None = None  # a URL; by default a SQLite file in the user's data folder
    proxies: tuple[str, ...] = ()  # addresses and networks whose forwarded headers are believed
    origins: tuple[str, ...] = ()  # other sites whose pages may open sockets
    crowd: int = limits.CROWD  # how many people may share one address
    workers: int = 3  # the most processes that play the computer's moves
    player: str = "fourfold.workers.player"  # the module with their `choose`, `warm` and `is_warm`
    warm_up: bool = True  # compile the first screen's game at once, and the others when idle
    keep_days: int | None = None  # how long finished games are kept; by default for good
    chat: bool = True
    strangers: bool = True  # open challenges, challenges by name, and quick pairing
    sign_up: bool = True
    public_url: str | None = None  # with a final slash; for links in mail and in previews
    mail: MailSettings | None = None
    push: str | None = None  # the host's contact for the push services, as "mailto:..."
    push_services: tuple[str, ...] = ()  # origins beside the known ones

    @property
    def scale(self) -> float:
        """What the limits for each address are multiplied by."""
        return self.crowd / limits.CROWD
