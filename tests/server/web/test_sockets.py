import socket as sockets
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fourfold.server import limits
from fourfold.server.rooms.messages.snapshot import RefusalMessage, SnapshotMessage
from fourfold.server.web.messages import HeartbeatMessage
from fourfold.server.web.origins import is_welcome
from tests.server.live import eventually
from tests.server.people import Visitor


def farewell(socket):
    """The error of its last refusal, and the code that it then closed with."""
    refusal = RefusalMessage.model_validate(socket.next("refusal"))
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("nothing")
    return refusal.error, closed.value.rcvd.code


def test_a_socket_from_another_sites_page_is_refused(lone):
    host, _ = lone.pair()
    with host.open(host.room, origin=lone.a.url) as socket:
        socket.send({})
        assert SnapshotMessage.model_validate(socket.next("snapshot")).snapshot.seat is None
        assert HeartbeatMessage.model_validate(socket.next("heartbeat")).revision == 1
    with pytest.raises(InvalidStatus, match="403"), host.open(host.room, origin="http://a.example"):
        pass


@pytest.mark.parametrize(
    ("origin", "host", "welcome"),
    [
        ("https://games.example", "Games.example:443", True),
        ("http://[::1]:8000", "[::1]:8000", True),
        ("https://friend.example", "games.example", True),
        ("http://friend.example", "games.example", False),
        ("https://games.example:8443", "games.example", False),
        ("https://games.example.other.example", "games.example", False),
        ("null", "games.example", False),
        ("", "", False),
    ],
)
def test_which_origins_are_welcome(origin, host, welcome):
    assert is_welcome({"origin": origin, "host": host}, ["https://friend.example"]) is welcome


def test_a_bad_hello_is_told_why_and_closed(lone, monkeypatch):
    host, _ = lone.pair()
    for room, hello, expected in [
        (host.room, {"secret": "wrong"}, ("wrong-secret", 4403)),
        (host.room, "hello", ("invalid", 4422)),
        ("x" * 22, {}, ("unknown-room", 4404)),
    ]:
        with host.open(room) as socket:
            socket.send(hello)
            assert farewell(socket) == expected
    monkeypatch.setattr(limits, "HELLO_WAIT", 0)
    with host.open(host.room) as socket:
        assert farewell(socket) == ("too-slow", 4408)


def test_bad_messages_are_refused_and_the_socket_goes_on(lone):
    host, _ = lone.pair()
    move = {"id": "m", "type": "move", "version": 0, "move": "4"}
    with host.socket() as socket:
        before = host.look()
        for message, named in [
            *((bad, None) for bad in ("", "{", "[" * 20_000, b"\xff\x00", "null", '"\\ud800"')),
            (move | {"version": float("nan")}, "m"),
            (move | {"move": "9"}, "m"),
            (move | {"type": "win"}, "m"),
        ]:
            socket.send(message)
            refusal = socket.next("refusal")
            assert (refusal["status"], refusal["id"]) == (422, named)
        assert host.look() == before
        socket.send(move | {"id": 'quote " and \\'})
        assert socket.next("snapshot", lambda message: message["ack"])["ack"] == 'quote " and \\'


def test_a_spectator_cannot_command(lone):
    host, _ = lone.pair()
    with host.watch(host.room) as socket:
        socket.send({"id": "r", "type": "resign"})
        assert socket.next("refusal")["error"] == "no-secret"


def test_an_oversized_message_closes_the_socket_and_nothing_is_compressed(lone):
    host, _ = lone.pair()
    with host.socket() as socket:
        assert socket.connection.protocol.extensions == []
        socket.send(" " * (limits.MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("nothing")
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(
    "limit", ["SPECTATORS_A_ROOM", "SOCKETS_A_SEAT", "_an_address", "capacity"]
)
def test_sockets_are_limited_and_a_closed_one_makes_space(lone, monkeypatch, limit):
    eventually(lambda: lone.a.metric("fourfold_sockets") == 0)
    monkeypatch.setattr(limits if limit.isupper() else lone.a.service.sockets, limit, 2)
    host, _ = lone.pair()
    secret = host.secret if limit == "SOCKETS_A_SEAT" else None
    with ExitStack() as stack:
        first, _ = (stack.enter_context(host.watch(host.room, secret)) for _ in range(2))
        with host.open(host.room) as third:
            if limit.isupper():
                third.send({"secret": secret})
            full = limit == "capacity"
            assert farewell(third) == (("busy", 4503) if full else ("too-many-sockets", 4429))
        first.connection.close()
        eventually(lambda: lone.a.metric("fourfold_sockets") == 1)
        assert stack.enter_context(host.watch(host.room, secret)).snapshot


def test_a_client_that_stops_reading_is_dropped_and_slows_nobody(lone, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_WAIT", 0.5)
    eventually(lambda: lone.a.metric("fourfold_sockets") == 0)
    host, guest = lone.pair()
    for _ in range(limits.REMARK_BURST):
        host.do("chat", text="🎉" * limits.CHAT_LENGTH)
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", lone.a.port))
    with Visitor(lone.a).open(host.room, sock=narrow, max_queue=1) as deaf, host.socket() as mine:
        deaf.send({"secret": guest.secret})
        for _ in range(400):  # each refusal carries the whole chat
            deaf.send({"id": "m", "type": "move", "version": 9, "move": "4"})
        mine.until(lambda seen: seen["second"]["present"])
        assert host.move("4")["moves"] == ["4"]
        mine.until(lambda seen: not seen["second"]["present"])
        eventually(lambda: lone.a.metric("fourfold_sockets") == 1)
        eventually(lambda: len(lone.a._server.server_state.connections) == 1)
        narrow.close()
