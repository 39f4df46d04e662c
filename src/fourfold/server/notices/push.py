"""Web Push. The libraries are slow to import, so only a site that sends it pays for them."""

import asyncio
import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.notices.messages import PushSubscription
from fourfold.server.notices.wording import Letter
from fourfold.server.refusals import RefusedError

# Chrome and Chromium, Firefox, Safari, and Edge.
KNOWN_SERVICES = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
# So plain that every parser finds the same host in it.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]+)?)/[\w.~%:/?&=+!*-]*", re.ASCII)
_GONE = (404, 410)


class SubscriptionGoneError(Exception):
    """The browser has given it up, or the host no longer allows its service."""


def new_private_key() -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
    return _encoded(number.to_bytes(32))


class Pusher:
    def __init__(self, contact: str, services: tuple[str, ...], private_key: str) -> None:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
        from py_vapid import Vapid

        self._contact, self._services = contact, (*KNOWN_SERVICES, *services)
        self._vapid = Vapid.from_raw(private_key.encode())
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = _encoded(point)
        self._threads = ThreadPoolExecutor(limits.NOTICES_AT_ONCE, "push")

    def allows(self, endpoint: str) -> bool:
        plain = _ENDPOINT.fullmatch(endpoint)
        return bool(plain and any(fnmatchcase(plain[1], service) for service in self._services))

    def check(self, subscription: PushSubscription) -> None:
        """Raises RefusedError for one that could never be sent to. It makes no connection."""
        from pywebpush import WebPusher, WebPushException

        if not self.allows(subscription.endpoint):
            raise RefusedError("invalid", t("This site does not send to that push service."))
        try:
            WebPusher(subscription.model_dump()).encode(b"test")
        except (WebPushException, ValueError):
            raise RefusedError("invalid", "That subscription's keys are not valid.") from None

    async def send(self, subscription: PushSubscription, letter: Letter, topic: str) -> None:
        """A later push on the same topic replaces this one, on its way and on the screen."""
        if not self.allows(subscription.endpoint):
            raise SubscriptionGoneError
        shown = {"title": letter.title, "body": letter.lines[0], "path": letter.path, "tag": topic}
        await asyncio.get_running_loop().run_in_executor(
            self._threads, self._post, subscription, json.dumps(shown), topic
        )

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _post(self, subscription: PushSubscription, payload: str, topic: str) -> None:
        import requests
        from pywebpush import WebPushException, webpush

        with requests.Session() as session:
            session.max_redirects = 0  # one could lead anywhere
            try:
                webpush(
                    subscription.model_dump(),
                    payload,
                    vapid_private_key=self._vapid,
                    vapid_claims={"sub": self._contact},
                    ttl=limits.DAY,
                    timeout=limits.NOTICE_WAIT,
                    headers={"Topic": topic},
                    requests_session=session,
                )
            except WebPushException as error:
                if error.response is not None and error.response.status_code in _GONE:
                    raise SubscriptionGoneError from None
                raise


def _encoded(key: bytes) -> str:
    return base64.urlsafe_b64encode(key).decode().rstrip("=")
