"""Room ids and seat secrets.

Both are derived from the request's random id. So a repeated request gets the same seat back,
although the database holds only hashes.
"""

import base64
import hashlib
import hmac
import re
import secrets

_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")


def new_request_id() -> str:
    return secrets.token_urlsafe(32)


def derive(request_id: str, purpose: str) -> str:
    """132 bits that reveal nothing of the id, or of what it gives for another purpose."""
    mac = hmac.digest(_encoded(request_id), _encoded(purpose), "sha256")
    return base64.urlsafe_b64encode(mac).decode()[:22]


def is_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def hashed(secret: str) -> str:
    return hashlib.sha256(_encoded(secret)).hexdigest()


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
