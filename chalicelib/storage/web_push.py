"""The one key pair with which the server signs Web Push messages (VAPID)."""

from typing import NamedTuple

from chalicelib.storage import keys
from chalicelib.storage.codec.layout import Layout
from chalicelib.storage.store import ABSENT, Item, Put, Store


class SigningKey(NamedTuple):
    private: bytes
    public: bytes
    """It is stored too, so that showing it needs no cryptography."""


_SIGNING_KEY = Layout(SigningKey, "private public")


def find_signing_key(store: Store) -> SigningKey | None:
    item = store.get(keys.web_push_key())
    return _SIGNING_KEY.unpack(item.data) if item else None


def add_signing_key(store: Store, key: SigningKey) -> None:
    """Raises Conflict if there is one already, since a browser accepts only the key that it subscribed with."""
    store.write(Put(Item(keys.web_push_key(), _SIGNING_KEY.pack(key)), ABSENT))
