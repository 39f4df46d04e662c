"""Opens the server's port, and says where people find it."""

import errno
import ipaddress
import socket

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
        from fourfold.server.site.address import lan_address

        if network := lan_address():
            lines.append(f"Other devices on your network open http://{network}:{port}/")
        else:
            lines.append("This machine is on no network, so no other device can open it yet.")
    return "\n".join([*lines, "Press Ctrl-C to stop it."])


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
