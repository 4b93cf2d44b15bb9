"""An OpenID Connect provider whose keys are served on loopback."""

import json
import time
import uuid
from contextlib import contextmanager
from functools import cache

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.receivers import Receiver, receiving

ISSUER = "https://id.example.com"
AUDIENCE = "com.example.rummy"


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class IdentityProvider(Receiver):
    def __init__(self):
        super().__init__()
        self.listed_keys = ["first"]
        self.answer = self._list_keys
        # The app caches keys by URL, and a port may be used again.
        self._path = f"/{uuid.uuid4().hex}/keys"

    @property
    def jwks_url(self):
        return self.url + self._path

    @property
    def settings(self):
        """For the setting `identity_providers`."""
        return {"example": {"issuer": ISSUER, "audiences": [AUDIENCE], "jwks_url": self.jwks_url}}

    def claims(self, subject, **changes):
        """A claim that is None is left out."""
        now = int(time.time())
        claims = {"iss": ISSUER, "aud": AUDIENCE, "sub": subject, "iat": now, "exp": now + 600} | changes
        return {name: value for name, value in claims.items() if value is not None}

    def proof(self, subject="ada-1815", key="first", key_id=None, **claims):
        """The body for linking or signing in."""
        token = jwt.encode(self.claims(subject, **claims), private_key(key), "RS256", {"kid": key_id or key})
        return {"provider": "example", "id_token": token}

    def _list_keys(self, request):
        to_jwk = jwt.algorithms.RSAAlgorithm.to_jwk
        keys = [to_jwk(private_key(name).public_key(), as_dict=True) | {"kid": name} for name in self.listed_keys]
        return 200, [("Content-Type", "application/json")], json.dumps({"keys": keys}).encode()


@contextmanager
def identity_provider():
    with receiving(IdentityProvider()) as provider:
        yield provider
