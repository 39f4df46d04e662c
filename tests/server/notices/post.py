"""A mail server and a push service on loopback, which can be made to fail."""

import base64
import json
import os
import re
import socket
import threading
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from fourfold.server.settings import MailSettings
from tests.server.live import eventually
from tests.server.members import PASSWORD
from tests.server.people import accepted, new_id

SITE = "https://games.example/four/"


def encoded(key):
    return base64.urlsafe_b64encode(key).decode().rstrip("=")


class Post:
    """While `trouble` is "refuse" or "hang", both do that. A push's path can name its status."""

    def __enter__(self):
        self.mail, self.pushes, self.trouble, self.troubled = [], [], None, 0
        self.released = threading.Event()
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._smtp = Controller(self, "127.0.0.1", port, ready_timeout=60)
        self._smtp.start()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _PushService)
        self._http.post = self
        threading.Thread(target=self._http.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{self._http.server_port}"
        self.settings = {
            "public_url": SITE,
            "mail": MailSettings(
                f"smtp://127.0.0.1:{port}", "four@games.example", "lmtp://127.0.0.1:0"
            ),
            "push": "mailto:host@games.example",
            "push_services": (self.origin,),
        }
        return self

    def __exit__(self, *_):
        self.released.set()
        self._smtp.stop()
        self._http.shutdown()
        self._http.server_close()

    def is_troubled(self):
        trouble = self.trouble
        self.troubled += bool(trouble)
        if trouble == "hang":
            self.released.wait(60)
        return bool(trouble)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.is_troubled():
            return "550 No"
        self.mail.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def inbox(self, address):
        return [message for message in self.mail if message["To"] == address]

    def take(self, address):
        """The oldest mail to the address, once there is one."""
        message = eventually(lambda: self.inbox(address))[0]
        self.mail = [other for other in self.mail if other is not message]
        return message

    def give_address(self, browser, kinds):
        """Confirms a new address for a profile, and returns it."""
        address = f"{new_id()[:8]}@people.example"
        accepted(browser.post("/api/mail/address", {"address": address, "password": PASSWORD}))
        accepted(browser.post("/api/mail/confirm", {"token": token_in(self.take(address))}))
        accepted(browser.post("/api/mail", {"kinds": kinds}))
        return address


def text_of(message):
    return message.get_body(("plain",)).get_content()


def token_in(message):
    return re.search(r"#\w+=(\w+)", text_of(message))[1]


class Device:
    """A browser's end of a subscription."""

    def __init__(self, post, status=201):
        self._post, self._path = post, f"/{status}/{new_id()}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": post.origin + self._path, "keys": keys}

    def subscribe(self, browser, kinds=None):
        accepted(browser.post("/api/push", {"subscription": self.subscription, "kinds": kinds}))
        return self

    def received(self):
        return [
            json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))
            | {"authorization": headers["Authorization"]}
            for path, headers, body in self._post.pushes
            if path == self._path
        ]


class _PushService(BaseHTTPRequestHandler):
    def do_POST(self):
        post, body = self.server.post, self.rfile.read(int(self.headers["Content-Length"]))
        if not (troubled := post.is_troubled()):
            post.pushes.append((self.path, self.headers, body))
        self.send_response(500 if troubled else int(self.path.split("/")[1]))
        self.send_header("Location", "/201/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass
