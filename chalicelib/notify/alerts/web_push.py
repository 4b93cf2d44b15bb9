"""A Web Push message: encrypted for one browser (RFC 8291), and signed with the server's key (RFC 8292).

Its libraries are slow to load, so import it where it is used.
"""

import json
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from urllib.parse import urlsplit

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from chalicelib.accounts.players import Browser
from chalicelib.notify.posting import Letter

_CURVE = ec.SECP256R1()
_TOKEN_SECONDS = 6 * 3600
"""A token is used for this long, and lasts twice that. Apple asks for reuse, and allows a day at most."""


def new_key_pair(rng: Random) -> tuple[bytes, bytes]:
    """Returns the private key and the public one."""
    secret = rng.randrange(1, 2**255)  # The curve's order is a little below 2**256.
    return secret.to_bytes(32), _public_bytes(ec.derive_private_key(secret, _CURVE))


def is_public_key(data: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, data)
    except ValueError:
        return False
    return True


def authorization(private_key: bytes, endpoint: str, contact: str, now: int) -> str:
    parts, period = urlsplit(endpoint), now // 1000 // _TOKEN_SECONDS
    return _signed(private_key, f"{parts.scheme}://{parts.netloc}", contact, (period + 2) * _TOKEN_SECONDS)


def letter(endpoint: str, browser: Browser, message: Mapping[str, object], lifetime: int, signature: str) -> Letter:
    """A later message about the same game replaces one that is still waiting at the push service."""
    body = http_ece.encrypt(
        json.dumps(message, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(_CURVE),
        dh=browser.p256dh,
        auth_secret=browser.auth,
    )
    headers = {
        "Authorization": signature,
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(lifetime),
        "Topic": str(message["game_id"]),
        "Urgency": "high",
    }
    return Letter(endpoint, headers, body, (404, 410))


@lru_cache(maxsize=256)
def _signed(private_key: bytes, audience: str, contact: str, expires_at: int) -> str:
    key = ec.derive_private_key(int.from_bytes(private_key), _CURVE)
    token = jwt.encode({"aud": audience, "sub": contact, "exp": expires_at}, key, "ES256")
    return f"vapid t={token}, k={urlsafe_b64encode(_public_bytes(key)).decode().rstrip('=')}"


def _public_bytes(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
