"""A browser's end of Web Push, written from RFC 8291 and RFC 8292. It shares no code with the server's libraries."""

import hmac
import json
import os
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derive(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


class Subscription:
    def __init__(self, endpoint, private_key=None, auth=None):
        self.endpoint, self._auth = endpoint, auth or os.urandom(16)
        self._key = ec.derive_private_key(int.from_bytes(private_key or os.urandom(31)), ec.SECP256R1())
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.registration = {"platform": "web", "token": endpoint, "keys": self.keys}

    def decrypt(self, body):
        salt, record_size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
        assert (body[20], len(record) <= record_size, len(body) <= 4096) == (65, True, True)
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derive(self._auth, shared, b"WebPush: info\0" + self._public + sender, 32)
        key = _derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        padded = AESGCM(key).decrypt(_derive(salt, secret, b"Content-Encoding: nonce\0", 12), record, None)
        assert padded.rstrip(b"\0").endswith(b"\x02")
        return padded.rstrip(b"\0")[:-1]

    def read(self, request, server_key):
        """Checks a request as a push service would, and returns the message as the browser would."""
        assert self.endpoint.endswith(request.path)
        assert self.endpoint.startswith(f"{claims(request, server_key)['aud']}/")
        assert request.headers["content-encoding"] == "aes128gcm"
        assert request.headers["ttl"].isdecimal()
        assert re.fullmatch(r"[\w-]{1,32}", request.headers["topic"])
        return json.loads(self.decrypt(request.body))


def claims(request, server_key):
    """Returns the claims of the request's token, which the key that the browser subscribed with must have signed."""
    header, payload, signature, key = re.fullmatch(
        r"vapid t=(.+)\.(.+)\.(.+), ?k=(.+)", request.headers["authorization"]
    ).groups()
    assert (key, json.loads(decoded(header))["alg"]) == (server_key, "ES256")
    halves = (int.from_bytes(decoded(signature)[start : start + 32]) for start in (0, 32))
    _point(decoded(key)).verify(encode_dss_signature(*halves), f"{header}.{payload}".encode(), ec.ECDSA(SHA256()))
    return json.loads(decoded(payload))
