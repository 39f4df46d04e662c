"""Clients of the API, as tests use them."""

import ipaddress
import itertools
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy
from threading import Barrier

import httpx
from websockets.sync.client import connect

from fourfold.server.rooms.messages.snapshot import Refusal, Snapshot

_ADDRESSES = map(str, ipaddress.ip_network("10.0.0.0/8").hosts())
_HTTP = httpx.Client(
    cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),  # each visitor brings their own
    trust_env=False,
    timeout=30,
    limits=httpx.Limits(max_keepalive_connections=0),
    verify=False,
)


def new_id():
    return uuid.uuid4().hex


def accepted(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


def refused(answer):
    """Its status and its error's name."""
    return answer.status_code, Refusal.model_validate_json(answer.text).error


def together(*calls):
    """Their results, when they start at the same moment."""
    barrier = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: (barrier.wait(), call())[1], calls))


class Visitor:
    """Each claims an address of its own, which counts where loopback is a trusted proxy."""

    def __init__(self, server, address=None):
        self.server = server
        self.address = address or next(_ADDRESSES)
        self.headers = {"X-Forwarded-For": self.address}

    def request(self, method, path, headers=None, **options):
        headers = self.headers | (headers or {})
        return _HTTP.request(method, self.server.url + path, headers=headers, **options)

    def get(self, path, **parameters):
        return self.request("GET", path, params=parameters)

    def post(self, path, body, headers=None):
        """The body is bytes, or is sent as JSON, NaN and lone surrogates included."""
        content = body if isinstance(body, bytes) else json.dumps(body)
        headers = {"Content-Type": "application/json"} | (headers or {})
        return self.request("POST", path, headers, content=content)

    def create(self, **choices):
        return Player(self.server, **accepted(self.post("/api/rooms", choices)))

    def join(self, code=None, **choices):
        return Player(self.server, **accepted(self.post("/api/join", {"code": code, **choices})))

    @contextmanager
    def open(self, room, **options):
        """A socket that has said nothing yet."""
        address = f"{self.server.url.replace('http', 'ws')}/api/rooms/{room}/socket"
        options = {"max_queue": None, "close_timeout": 1} | options
        with connect(address, proxy=None, additional_headers=self.headers, **options) as connection:
            yield Socket(connection)

    @contextmanager
    def watch(self, room, secret=None):
        with self.open(room) as socket:
            socket.send({"secret": secret})
            socket.until()
            yield socket


class Player(Visitor):
    def __init__(self, server, room, secret, code=None):
        super().__init__(server)
        self.room, self.secret, self.code = room, secret, code
        self.key = {"room": room, "secret": secret}
        self.path = f"/api/rooms/{room}"
        self.bearer = {"Authorization": f"Bearer {secret}"}

    def on(self, server):
        return Player(server, self.room, self.secret, self.code)

    def look(self):
        answer = self.request("GET", self.path, self.bearer)
        Snapshot.model_validate(accepted(answer))
        return answer.json()

    def send(self, kind, /, **fields):
        command = {"id": new_id(), "type": kind, **fields}
        return self.post(f"{self.path}/commands", command, self.bearer)

    def do(self, kind, /, **fields):
        return accepted(self.send(kind, **fields))

    def move(self, move):
        return self.do("move", version=self.look()["version"], move=move)

    def socket(self):
        return self.watch(self.room, self.secret)


def play(players, moves):
    """Takes turns, beginning with the first of `players`."""
    for player, move in zip(itertools.cycle(players), moves.split()):
        snapshot = player.move(move)
    return snapshot


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.snapshot = None

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def next(self, kind, condition=lambda message: True):
        for _ in range(150):  # heartbeats would keep a failing test alive
            message = json.loads(self.connection.recv(30))
            self.snapshot = message.get("snapshot") or self.snapshot
            if message["type"] == kind and condition(message):
                return message
        raise AssertionError(f"no such {kind} came")

    def until(self, condition=lambda snapshot: True):
        """The latest snapshot if it fits, or else the next that does."""
        if not (self.snapshot and condition(self.snapshot)):
            self.next("snapshot", lambda message: condition(message["snapshot"]))
        return self.snapshot
