"""Opens the server's port, and says where people find it."""

import errno
import ipaddress
import socket

import ifaddr

from fourfold.rules.errors import FourfoldError, quoted

_BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, *_, address = min(found, key=lambda choice: choice[0] != socket.AF_INET)
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, UnicodeError) as error:
        raise FourfoldError(_advice(error, host, port)) from None
    # Connections inherit it. asyncio sets it only where the socket names its protocol.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def greeting(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(host).is_unspecified
    own = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"Fourfold is at http://{own}:{port}/"]
    if ipaddress.ip_address(host).is_loopback:
        lines.append("To let other devices on your network in, start it with --host 0.0.0.0")
    elif everywhere:
        if network := lan_address():
            lines.append(f"Other devices on your network open http://{network}:{port}/")
        else:
            lines.append("This machine is on no network, so no other device can open it yet.")
    return "\n".join([*lines, "Press Ctrl-C to stop it."])


def lan_address() -> str | None:
    """This machine's likeliest address on a home or school network."""
    addresses = [
        ipaddress.IPv4Address(found.ip)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if isinstance(found.ip, str)
    ]
    usable = [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
    # Containers and VPNs mostly take 172.x and 100.x, so those come last.
    return min(usable, key=lambda a: (a[:8] != "192.168.", a[:3] != "10."), default=None)


def _advice(error: Exception, host: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        other = port + 1 if port < 65535 else 8000
        return (
            f"port {port} is already in use. Stop the program that has it (perhaps another "
            f"Fourfold), or choose another port: fourfold serve --port {other}"
        )
    if code == errno.EACCES:
        return f"this account may not use port {port}. Choose another: fourfold serve --port 8000"
    return (
        f"cannot listen on {quoted(host)}, which must be an address of this machine. "
        "Use --host 127.0.0.1 for this machine alone, or --host 0.0.0.0 for your network"
    )
