"""What a host can choose."""

from dataclasses import dataclass

from fourfold.server import limits


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    database: str | None = None  # a URL; by default a SQLite file in the user's data folder
    proxies: tuple[str, ...] = ()  # addresses and networks whose forwarded headers are believed
    origins: tuple[str, ...] = ()  # other sites whose pages may open sockets
    crowd: int = limits.CROWD  # how many people may share one address
    workers: int = 3  # the most processes that play the computer's moves
    player: str = "fourfold.server.workers.player"  # the module with their `warm` and `choose`
    warm_up: bool = True  # have the computer ready for the first screen
