"""How another device can reach this server, for the links in invitations."""

from dataclasses import dataclass
from ipaddress import ip_address

from fourfold.server.web.listening import lan_address

DEFAULT_PORT = 8000


@dataclass(frozen=True)
class Reach:
    network_host: str = ""  # to put in links, in place of the page's own
    open_up: str = ""  # the command that lets other devices in, if none can come now


@dataclass(frozen=True)
class ServerAddress:
    host: str
    port: int

    def reach(self, page_host: str, client_host: str) -> Reach:
        """A page's own address is good for links, unless it is the server's machine talking to
        itself. Nobody else is told the machine's address on its network.
        """
        if not (_means_this_machine(page_host) and _means_this_machine(client_host)):
            return Reach()
        if self.host in ("0.0.0.0", "::"):
            return Reach(network_host=lan_address() or "")
        port = "" if self.port == DEFAULT_PORT else f" --port {self.port}"
        return Reach(open_up=f"fourfold serve --host 0.0.0.0{port}")


def _means_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
